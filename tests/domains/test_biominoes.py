import numpy as np
import pytest
from bitarray import bitarray
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import pcg
from pcg._search.adapters.domain import domain_from


def naive(cells):
    labels, groups = ndimage.label(cells)
    typicality = np.bincount(labels.ravel())[1:].max() / cells.sum() if groups else 0
    edges = np.concatenate([np.diff(cells, axis=axis).ravel() != 0 for axis in (0, 1)])
    terms = (
        (cells == cells[:, ::-1]).mean(),
        (cells != cells[::-1]).mean(),
        edges.sum() / max(1, edges.size),
    )
    return typicality, np.mean(terms)


def check(cells):
    domain = domain_from(f"biominoes:size={cells.shape[0]}x{cells.shape[1]}")
    assert domain.evaluate(bitarray(cells.ravel().tolist())) == pytest.approx(
        naive(cells), abs=1e-12
    )


@settings(max_examples=250)
@given(
    st.integers(1, 32),
    st.integers(1, 32),
    st.sampled_from([0, 0.2, 0.5, 0.6, 0.8, 1]),
    st.integers(0, 999),
)
def test_fitness_equals_a_naive_version_at_any_size(rows, columns, density, seed):
    check((np.random.default_rng(seed).random((rows, columns)) < density).astype(int))


@pytest.mark.slow
def test_fitness_equals_a_naive_version_at_the_papers_size():
    rng = np.random.default_rng(0)
    for density in np.linspace(0, 1, 500):
        check((rng.random((8, 8)) < density).astype(int))


@pytest.mark.parametrize("side", [8, 31, 32])
def test_a_serpent_is_one_group(side):
    cells = np.zeros((side, side), int)
    cells[:, ::2] = cells[-1, 1::4] = cells[0, 3::4] = 1
    for turned in (cells, cells.T, cells[::-1]):
        assert naive(turned)[0] == 1
        check(turned)


def test_the_genome_is_row_by_row():
    assert domain_from("biominoes:size=2x3").text(bitarray("110001")) == "##.\n..#"
    assert domain_from("biominoes").space.bits == 64
    assert domain_from("biominoes:size=32").space.bits == 1024


def test_the_coloured_style_keeps_to_a_palette_and_leaves_the_fitness():
    palette = ["#101020", "#a03030", "#e08040", "#3060c0", "#f0f0f0"]
    plain, coloured = (
        domain_from("biominoes"),
        domain_from(f"biominoes:palette={'+'.join(palette)}"),
    )
    genome = pcg.search(plain, "ga", budget=3000, seed=1).population.best(1)[0].genome
    assert coloured.evaluate(genome) == plain.evaluate(genome)
    pixels = np.array(coloured.sprite(genome))
    used = {"#" + bytes(pixel[:3]).hex() for pixel in pixels[pixels[..., 3] > 0]}
    assert len(used) > 2 and used <= set(palette) and pixels.shape == (34, 34, 4)
    assert (pixels[3::4, 3::4, 3].ravel() >= np.array(genome.tolist())).all()
