"""Links a whole corpus: in order, in flat memory, on many cores or machines, and resumably."""
