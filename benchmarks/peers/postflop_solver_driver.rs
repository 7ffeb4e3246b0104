//! Answers each line of JSON as postflop_solver.py describes. It needs serde_json and rayon.
use postflop_solver::*;
use serde_json::{json, Value};
use std::time::Instant;

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn sizes(list: &Value) -> Vec<BetSize> {
    let size = |text: &str| match text {
        "allin" => BetSize::AllIn,
        _ => BetSize::PotRelative(text.parse::<f64>().expect("a percent of the pot") / 100.0),
    };
    list.as_array().unwrap().iter().map(|each| size(each.as_str().unwrap())).collect()
}

fn range(weights: &Value) -> Range {
    let mut range = Range::new();
    for (combo, weight) in weights.as_object().unwrap() {
        let card = |text| card_from_str(text).unwrap();
        range.set_weight_by_cards(card(&combo[..2]), card(&combo[2..]), number(weight) as f32);
    }
    range
}

/// The actions of all decisions below this point.
fn count(tree: &mut ActionTree) -> usize {
    if tree.is_terminal_node() {
        return 0;
    }
    let mut choices = 0;
    for action in tree.available_actions().to_vec() {
        tree.play(action).unwrap();
        choices += 1 + count(tree);
        tree.undo().unwrap();
    }
    choices
}

fn answer(asked: &Value) -> Value {
    let text = asked["board"].as_str().unwrap();
    let card = |at: usize| text.get(at..at + 2).map_or(NOT_DEALT, |c| card_from_str(c).unwrap());
    let cards = CardConfig {
        range: [range(&asked["ranges"][0]), range(&asked["ranges"][1])],
        flop: flop_from_str(&text[..6]).unwrap(),
        turn: card(6),
        river: card(8),
    };
    let street = |index: usize| {
        let both = BetSizeOptions { bet: sizes(&asked["bets"][index]), raise: sizes(&asked["raises"]) };
        [both.clone(), both]
    };
    let config = TreeConfig {
        initial_state: [BoardState::Flop, BoardState::Turn, BoardState::River][text.len() / 2 - 3],
        starting_pot: number(&asked["pot"]) as i32,
        effective_stack: number(&asked["stack"]) as i32,
        flop_bet_sizes: street(0),
        turn_bet_sizes: street(1),
        river_bet_sizes: street(2),
        add_allin_threshold: number(&asked["add_allin"]) / 100.0,
        force_allin_threshold: number(&asked["force_allin"]) / 100.0,
        merging_threshold: 0.0,
        ..Default::default()
    };
    let choices = count(&mut ActionTree::new(config.clone()).unwrap());
    let pot = number(&asked["pot"]);

    let start = Instant::now();
    let mut game = PostFlopGame::with_config(cards, ActionTree::new(config).unwrap()).unwrap();
    game.allocate_memory(false);
    let reached = solve(&mut game, 20_000, (pot * number(&asked["accuracy"])) as f32, false);
    game.cache_normalized_weights();
    let ev = compute_average(&game.expected_values(0), game.normalized_weights(0));
    let seconds = start.elapsed().as_secs_f64();
    json!({"seconds": seconds, "ev": ev, "exploitability": reached as f64 / pot, "choices": choices})
}

fn main() {
    for line in std::io::stdin().lines() {
        let asked: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let threads = number(&asked["threads"]) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        println!("{}", pool.install(|| answer(&asked)));
    }
}
