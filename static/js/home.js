// The next hand comes so fast that the second half of a double click would answer it unseen.
import { on } from "./page.js";

on("click", "#try button", (_, event) => event.detail > 1 && event.preventDefault());
