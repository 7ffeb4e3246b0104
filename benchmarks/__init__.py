"""Speed, measured beside other packages in the same run. `make bench` runs every suite."""
