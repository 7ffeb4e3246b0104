"""One pair of ranges solved on many flops. docs/flop-reports.md has the method."""
