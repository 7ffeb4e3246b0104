from pokermath.equity import calculate_equity
