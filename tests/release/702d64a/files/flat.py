import pcg


class Ones:
    space = pcg.Space.of_bits(16)

    def evaluate(self, genome):
        return genome.count() / 16
