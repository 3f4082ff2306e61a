"""valdsl beside the fastest peer on each workload: `python -m tests.benchmarks.optimizer [NAME...]`.

Every peer runs once. Then the fastest one that agrees and valdsl take turns, with warm workers on both sides.
"""

import warnings
from functools import partial
from statistics import geometric_mean, median

import click

from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.peers import agree, peers_of, with_peer, with_valdsl
from tests.benchmarks.workloads import BEYOND, MAIN


def warm_up():
    work = MAIN["5"]()
    for _ in range(6):
        with_valdsl(work)
    with_peer(MAIN["9"](), 2)


def measure(work, rounds, skip, memory):
    ours = partial(with_valdsl, work)
    answer, trials = ours(), {}
    peers = {name: peer for name, peer in peers_of(work).items() if not any(word in name for word in skip)}
    for name, peer in peers.items():
        seconds, theirs = timed(peer)
        if agree(answer, theirs):
            trials[name] = seconds
        else:
            raise click.ClickException(f"{name} gives other scores or choices on: {work.title}")
    fastest = min(trials, key=trials.get)
    turns = [(timed(peers[fastest])[0], timed(ours)[0]) for _ in range(rounds)]
    peaks = (
        [peak - before for peak, before in map(peak_megabytes, (peers[fastest], ours))] if memory else [0, 0]
    )
    return fastest, *map(median, zip(*turns, strict=True)), *peaks


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*MAIN, *BEYOND, "beyond"]))
@click.option("--rounds", default=3, help="Turns for each side; the median is shown.")
@click.option("--skip", multiple=True, help="Leave out the peers whose name has this word.")
@click.option("--memory/--no-memory", default=True, help="Also run each side once to sample its memory.")
def main(names, rounds, skip, memory):
    warnings.simplefilter("ignore")
    warm_up()
    print("| # | Workload | Fastest peer | Peer, s | valdsl, s | Ratio | Target | Peer, +MB | valdsl, +MB |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    for name in BEYOND if "beyond" in names else names or MAIN:
        work = (MAIN | BEYOND)[name]()
        peer, theirs, ours, their_peak, our_peak = measure(work, rounds, skip, memory)
        ratios.append(theirs / ours)
        target = "" if work.target is None else f"{work.target}x{' (missed)' * (ratios[-1] < work.target)}"
        cells = [name, work.title, peer, f"{theirs:.3f}", f"{ours:.3f}", f"{ratios[-1]:.2f}x", target]
        print(f"| {' | '.join(cells)} | {their_peak:.0f} | {our_peak:.0f} |", flush=True)
    print(f"\nGeometric mean: {geometric_mean(ratios):.2f}x. All scores and choices agree.")


if __name__ == "__main__":
    main()
