"""How hot loops are compiled and cached, and the compiled parts that they share."""
