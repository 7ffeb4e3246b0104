"""What an amount can be counted in, as patterns for lower-case text."""

MULTIPLIERS = {"k": 10**3, "bn": 10**9} | dict.fromkeys(("million", "mil", "mio", "mm", "m"), 10**6)
_SYMBOL = r"(?:us|ca|au|nz|hk|mx|[rcats])?\$|[¢-¥\u20a0-\u20c0฿円元원]"
# ISO 4217, and the coins that rooms pay in.
_CODES = """aed afn amd ang aoa ars aud awg azn bam bbd bdt bgn bhd bif bmd bnd brl bsd btc bwp byn bzd
cad cdf chf clp cny crc cve czk djf dkk dop dzd egp etb eth eur fjd fkp gbp ghs gip gmd gnf gtq gyd
hkd hnl htg huf idr ils inr iqd irr isk jmd jod jpy kes kgs khr kmf kpw krw kwd kyd kzt lak lbp lkr
lrd lsl lyd mdl mga mkd mmk mnt mru mur mvr mwk mxn myr mzn nad ngn nio nok npr nzd omr pab pgk php
pkr pln pyg qar rmb rsd rub rwf sar sbd scr sdg sek sgd shp sle srd ssp stn syp szl thb tjs tmt tnd
ttd twd tzs uah ugx usdc usdt usd uyu uzs ves vnd vuv wst xaf xcd xcg xof xpf yer zar zmw zwg"""
# These could be a player's name, so they count only after the number.
_WORDS = """all bob btn cop cup ern gel mad mop pen ron sos top try baht dirhams? d[oó]ll?ar(?:s|es)?
dong euros? forints? fran(?:cs?|ken) ft hryvnias? koruna kr[oó]n(?:or|er|en|ur|a|e) kr kč lei leva? lira
naira pesos? pounds? rand rea(?:l|is) ringgit r[ou]+bles? rupees? rupiah rs shekels? soles tenge won
yen yuan z[lł]oty(?:ch)? zł грн евро руб(?:лей|ля|ль)?"""

# Each starts by ruling out a digit, which saves trying every currency on it.
UNIT_BEFORE = f"(?:(?![0-9 ])(?:{'|'.join([_SYMBOL, *_CODES.split(), 'kr', 'rs', 'zł', 'kč'])}))"
UNIT = rf"(?:(?![0-9 ])(?:%|bbs?|big blinds?|chips?|{UNIT_BEFORE}|{'|'.join(_WORDS.split())}))"
_SAME = {"usd": "$", "us$": "$", "dollar": "$", "eur": "€", "euro": "€", "gbp": "£", "pound": "£"}
_SAME |= {"inr": "₹", "rupee": "₹", "rs": "₹", "brl": "r$", "jpy": "¥", "yen": "¥"}
_SAME |= {"bb": "bb", "big blind": "bb", "chip": "chips"}


def unit_named(typed: str) -> str:
    """One name for each unit, however it was written."""
    return _SAME.get(typed) or _SAME.get(typed.removesuffix("s"), typed)


def is_currency_code(unit: str) -> bool:
    return unit in _CODES.split()
