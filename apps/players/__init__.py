"""Who a visitor is, their optional account, and how much of the site they may use."""
