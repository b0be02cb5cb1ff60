"""Tables that pandas reads."""

import pytest
from bitarray import bitarray
from samples import plugin

import pcg

pandas = pytest.importorskip("pandas")

NAMES = ["quality", "descriptor_quality", '=a,"b"\r\nc', "größe"]


@pytest.mark.parametrize("bits", [1, 5, 64, 400])
def test_genomes_and_figures_survive_a_plain_read_csv(bits, tmp_path):
    class Awkward:
        space, raw = pcg.Space.of_bits(bits), pcg.Raw(worst=0, best=bits)

        def evaluate(self, genome):
            return genome.count()

        def descriptors(self, genome):
            return dict(zip(NAMES, [genome[0], 1 - genome[0], 1 / 3, 0.5], strict=True))

    run = pcg.search(Awkward, "mc", budget=40, seed=1, table=tmp_path / "t.csv")
    frame = pandas.read_csv(tmp_path / "t.csv")
    assert list(map(bitarray, frame.genome)) == [member.genome for member in run.population]
    assert frame.raw.tolist() == [member.genome.count() for member in run.population]
    assert frame.found_at.tolist() == [member.found_at for member in run.population]
    assert list(frame)[6:] == ["descriptor_descriptor_quality", NAMES[1], f"'{NAMES[2]}", NAMES[3]]
    direct = pandas.DataFrame(run.table())
    pandas.testing.assert_frame_equal(frame.set_axis(direct.columns, axis=1), direct)


def test_the_command_writes_a_table_even_of_nothing_and_never_over_its_other_files(cli):
    words = ["search", plugin("Barren"), "--budget", 5, "--table", "t.csv"]
    assert cli(*words).exit_code == 0
    assert list(pandas.read_csv("t.csv"))[-3:] == ["found_at", "first_half", "second_half"]
    assert cli(*words, "--csv", "t.csv").exit_code == cli(*words, "-o", "t.csv").exit_code == 2
