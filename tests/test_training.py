"""The training pipeline in tools/, which has compiled parts of its own."""

import itertools
import os
import shutil
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest

from checkers import Board, Engine, Game
from checkers.arena import open_executor
from checkers.engine.network import files
from checkers.engine.network.files import SHIPPED_NETWORK, read_weights
from checkers.rl import from_array
from checkers.tablebase import Tablebase

pytestmark = pytest.mark.training


def tool(name):
    return import_module(f"tools.training.{name}")


def run_pipeline(folder, *options):
    command = [sys.executable, "-m", "tools.training", folder, "--scale=0.0004", "--pieces=4"]
    return subprocess.run([*command, *options], check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    run_pipeline(folder)
    return folder


@pytest.fixture
def last(folder):
    return len(tool("recipe").RECIPE)


def test_one_command_trains_a_network_from_nothing_and_resumes(folder, last):
    network = folder / f"network-{last}.nnue"
    assert Engine(1, network=network).search(Board(), depth=4).depth == 4
    before = network.read_bytes()
    network.unlink()
    assert run_pipeline(folder).count("generation") == 1
    assert network.read_bytes() == before


def test_training_goes_on_from_a_network_without_its_samples(folder, last, tmp_path):
    shutil.copy(SHIPPED_NETWORK, tmp_path / f"network-{last - 1}.nnue")
    run_pipeline(tmp_path, f"--tablebase={folder / 'tables'}")
    made = {f"network-{last - 1}.nnue", f"network-{last}.nnue", f"samples-{last}.npy"}
    assert {path.name for path in tmp_path.iterdir()} == made


def test_a_network_file_reads_back_into_the_same_parameters(folder, tmp_path):
    model, copy = tool("model"), tmp_path / "copy.nnue"
    copy.write_bytes(model.quantised_file(model.model_in(SHIPPED_NETWORK)))
    assert read_weights(copy) == read_weights(SHIPPED_NETWORK)


def test_training_lowers_the_loss(folder, last):
    train, rng = tool("train"), np.random.default_rng(0)
    samples, start = np.load(folder / f"samples-{last}.npy"), tool("model").random_model(rng)
    trained = train.train(start, samples, 150, 0.004, rng, threads=2)
    assert train.mean_loss(trained, samples) < train.mean_loss(start, samples) / 3
    without_patterns = trained._replace(patterns=start.patterns)
    assert train.mean_loss(trained, samples) < train.mean_loss(without_patterns, samples) / 2


def gradients(parameters, patterns, samples):
    gradient, traces = np.zeros_like(parameters), np.zeros(len(samples), tool("train").TRACE)
    tool("_gradient").losses(parameters, patterns, samples.view("u1"), gradient, traces.view("u1"))
    return gradient, traces


def test_each_window_reads_its_own_eight_squares(folder, last):
    samples = np.load(folder / f"samples-{last}.npy")[:500]
    buckets, patterns = tool("model").material_model()
    _, traces = gradients(buckets[0], patterns, samples)
    for window, (top, left) in enumerate(itertools.product((0, 2, 4), repeat=2)):
        rows, columns = range(top, top + 4), range(left, left + 4)
        bits = [4 * row + column // 2 for row in rows for column in columns if (row + column) % 2]
        digits = [(samples["own"] >> bit & 1) + 2 * (samples["enemy"] >> bit & 1) for bit in bits]
        assert (traces["arrangements"][:, window] == 3 ** np.arange(8) @ digits).all()


def test_the_gradient_of_the_patterns_agrees_with_finite_differences(folder, last):
    model, samples = tool("model"), np.load(folder / f"samples-{last}.npy")[:200]
    samples["label"] = samples["material"] + 2000
    buckets, patterns = model.random_model(np.random.default_rng(0))
    slope = gradients(buckets[0], patterns, samples)[1]["slopes"].sum(axis=0)
    step = np.zeros_like(patterns)
    step[4] = np.sign(slope)
    above, below = (
        sum(tool("_gradient").losses(buckets[0], at, samples.view("u1"))) for at in (step, -step)
    )
    scale = tool("_gradient").PATTERN_SCALE
    assert above - below == pytest.approx(2 * abs(slope).sum() / scale, rel=0.05)


@pytest.mark.parametrize("far_off", [False, True], ids=["score", "score and doubt"])
def test_the_gradient_agrees_with_finite_differences(folder, last, far_off):
    model, losses, rng = tool("model"), tool("_gradient").losses, np.random.default_rng(0)
    samples = np.load(folder / f"samples-{last}.npy")[:200]
    if far_off:  # The doubt's target is then at its cap, and stays put as the score moves.
        samples["label"] = samples["material"] + 2000
    (parameters, *_), patterns = model.random_model(rng)
    if not far_off:  # The doubt then pulls on no earlier layer.
        model.layers_of(parameters)["output_weights"][1] = 0
    gradient, _ = gradients(parameters, patterns, samples)
    if not far_off:
        for name in "output_weights", "output_biases":
            model.layers_of(gradient)[name][1] = 0

    def loss(at):
        score, doubt = losses(at, patterns, samples.view("u1"))
        return score + far_off * doubt

    for name, slope in model.layers_of(gradient).items():
        step = np.zeros_like(parameters)
        model.layers_of(step)[name][:] = 0.003 * slope / np.linalg.norm(slope)
        rise = loss(parameters + step) - loss(parameters - step)
        assert rise == pytest.approx(2 * step @ gradient, rel=0.05), name


@pytest.mark.parametrize("shipped", [False, True], ids=["new", "shipped"])
def test_the_engine_evaluates_as_the_trainer_does(folder, last, shipped):
    samples = np.load(folder / f"samples-{last}.npy")[:500]
    path = SHIPPED_NETWORK if shipped else folder / f"network-{last}.nnue"
    model, engine = tool("model").model_in(path), Engine(1, network=path)
    samples["label"] = [4 * engine.evaluate(board) for board in boards_of(samples)]
    assert tool("train").mean_loss(model, samples) < 0.03**2  # 3 points


def test_the_doubt_learns_the_size_of_the_errors(folder, last):
    model, rng = tool("model"), np.random.default_rng(0)
    samples = np.tile(np.load(folder / f"samples-{last}.npy")[:1], 100)
    samples["material"], samples["label"] = 0, 100 * (-1) ** np.arange(100)  # a quarter of a man
    trained = tool("train").train(model.random_model(rng), samples, 300, 0.004, rng, threads=1)
    parameters = trained.buckets[samples[0]["bucket"]]
    score, doubt = tool("_gradient").losses(parameters, trained.patterns, samples.view("u1"))
    assert doubt < score / 100


def boards_of(samples):
    turns = np.zeros(len(samples), np.uint32)
    return from_array(np.stack([samples["own"], samples["enemy"], samples["kings"], turns], 1))


def test_the_engine_hears_what_each_judge_has_learned(folder, tmp_path, monkeypatch):
    samples, rng = np.zeros(1000, tool("samples").SAMPLE), np.random.default_rng(0)
    for side, first in ("own", 0), ("enemy", 20):  # up to four men in their own half
        samples[side] = np.bitwise_or.reduce(1 << first + rng.integers(12, size=(4, 1000)))
    taught = []
    for judge, label in enumerate([-200, 0, 200]):  # 200 is an even chance that the mover wins
        samples["bucket"], samples["label"] = judge, label
        taught.append(tool("judges").trained_judge(samples, 400, judge))
    (tmp_path / "judges").write_bytes(files.network_file(tool("model").quantised(np.stack(taught))))
    monkeypatch.setattr(files, "SHIPPED_JUDGES", tmp_path / "judges")
    engine = Engine(1, network=SHIPPED_NETWORK)
    six, seven, eight = (
        tool("chances").opinions(engine, Game(Board(fen)), 200)[0][1].judged[:2]
        for fen in ("B:W25,29,30:B1,2,3", "B:W25,29,30:B1,2,3,4", "B:W25,29,30,31:B1,2,3,4")
    )
    assert six == pytest.approx([0.5, -0.5], abs=0.1)
    assert seven == pytest.approx([0, 0], abs=0.1)
    assert eight == pytest.approx([-0.5, 0.5], abs=0.1)


@pytest.mark.skipif("CHECKERS_TABLES" not in os.environ, reason="needs CHECKERS_TABLES")
def test_endings_have_the_tables_outcomes(folder):
    tables = Tablebase(os.environ["CHECKERS_TABLES"])
    if tables.max_pieces < 8:
        pytest.skip("needs the 8-piece tables")
    samples = tool("judges").labelled_endings(tables, 5000, seed=0)
    boards = boards_of(samples)
    found = [(400 * tables.probe(board).wdl, max(board.count() - 6, 0)) for board in boards]
    assert samples[["label", "bucket"]].tolist() == found
    assert len(set(found)) == 9


def test_self_play_is_the_same_on_a_dask_cluster(folder):
    distributed = pytest.importorskip("distributed")
    generation = tool("recipe").RECIPE[0]._replace(samples=2000, nodes=100, scattered=0.5)
    task = (folder / "network-1.nnue").read_bytes(), None, generation, 7
    with open_executor(1) as executor:
        expected = tool("selfplay").self_play(executor, *task)
    with (
        distributed.LocalCluster(
            n_workers=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=folder,
        ) as cluster,
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        assert (tool("selfplay").self_play(executor, *task) == expected).all()
