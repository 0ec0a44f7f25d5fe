"""A run as JSON, as Markdown tables and as a chart. A ratio above 1 means that uirc is faster."""

import json
from pathlib import Path
from statistics import geometric_mean, median, quantiles
from typing import Any

Row = dict[str, Any]
Run = dict[str, Any]
FASTEST = "fastest peer"


def ratios(row: Row) -> dict[str, float]:
    ours = row["times"]["uirc"]["seconds"]
    each = {name: time["seconds"] / ours for name, time in row["times"].items() if name != "uirc"}
    return each | {FASTEST: min(each.values())} if each else {}


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:.0f}" if seconds >= 0.1 else f"{seconds * 1e3:#.3g}"


def spread(samples: list[float]) -> str:
    if len(samples) < 2:
        return ""
    low, _, high = quantiles(samples, method="inclusive")
    return f"{(high - low) / median(samples):.0%}"


def progress(row: Row) -> str:
    if "uirc" not in row["times"]:
        return f"{row['workload']}: all agree"
    ratio = f", {ratios(row)[FASTEST]:.2f} of the fastest peer's speed" if ratios(row) else ""
    return f"{row['workload']}: {milliseconds(row['times']['uirc']['seconds'])} ms{ratio}"


def table(title: str, heading: list[str], rows: list[list[str]]) -> str:
    widths = [max(4, *map(len, column)) for column in zip(heading, *rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    lines = [
        [line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]
        for line in [heading, rule, *rows]
    ]
    return f"{title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def times_table(run: Run) -> str:
    names = list(run["rows"][0]["times"])
    rows = [
        [row["workload"], *(milliseconds(row["times"][name]["seconds"]) for name in names)]
        for row in run["rows"]
    ]
    return table("Milliseconds a call.", ["Workload", *names], rows)


def ratios_table(run: Run) -> str:
    named = [(row["workload"], row["ratios"]) for row in run["rows"]]
    named.append(("**geometric mean**", run["geometric_means"]))
    rows = [[name, *(f"{ratio:.2f}" for ratio in each.values())] for name, each in named]
    title = "How many times as fast uirc is."
    return table(title, ["Workload", *run["geometric_means"]], rows)


def costs_table(run: Run) -> str:
    columns = {
        "share_of_peak": ("Share of peak", "{:.0%}".format),
        "render_seconds": ("Render, ms", milliseconds),
        "first_result_seconds": ("Text to first result, ms", milliseconds),
        "scratch_bytes": ("Scratch, bytes", "{:,}".format),
    }
    shown = {key: each for key, each in columns.items() if any(key in row for row in run["rows"])}
    rows = [
        [
            row["workload"],
            spread(row["times"]["uirc"]["samples"]),
            *(show(row[key]) if key in row else "" for key, (_, show) in shown.items()),
        ]
        for row in run["rows"]
    ]
    title = f"uirc alone. The measured peak is {run['peak_flops'] / 1e9:.0f} GFLOP/s."
    return table(title, ["Workload", "Spread", *(name for name, _ in shown.values())], rows)


def notes(run: Run) -> str:
    used = run["rows"][0]["times"]
    versions = "; ".join(f"{name} {run['versions'][name]}" for name in used)
    lines = [
        f"{run['processor']}, threads: {run['threads']}, median of {run['rounds']} rounds.",
        f"{versions}.",
    ]
    if "tinygrad" in used:
        searched = sum("BEAM=2" in row["times"]["tinygrad"]["ways"] for row in run["rows"])
        lines.append(f"tinygrad's search was tried on {searched} of {len(run['rows'])} workloads.")
    if run["peers_from_earlier_run"]:
        lines.append(
            "**The peers' times are from an earlier run, so the ratios are only a guide.**"
        )
    return "\n".join(lines) + "\n"


def draw(run: Run, path: Path) -> None:
    import matplotlib  # here, since it takes half a second
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    names = [*(row["workload"] for row in run["rows"]), "geometric mean"]
    lines = [*(row["ratios"] for row in run["rows"]), run["geometric_means"]]
    figure = Figure(figsize=(9, 1.6 + 0.3 * len(names)), layout="constrained")
    axes = figure.subplots()
    peers = [name for name in run["geometric_means"] if name != FASTEST]
    for peer, marker in zip(peers, "osD^vP"):
        axes.plot([line[peer] for line in lines], names, marker, label=peer, alpha=0.8)
    axes.axvline(1, color="black", linewidth=1)
    axes.axhspan(len(names) - 1.5, len(names) - 0.5, color="0.92", zorder=0)
    axes.set(xscale="log", ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_locator(LogLocator(base=2))
    axes.xaxis.set_major_formatter("{x:.3g}×")
    axes.minorticks_off()
    axes.set_xlabel("The peer's time over uirc's: to the right of the line, uirc is faster")
    axes.grid(color="0.85")
    figure.legend(loc="outside upper center", ncols=len(peers), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "bench"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def write(run: Run, stem: Path) -> None:
    for row in run["rows"]:
        row["ratios"] = ratios(row)
        if row["flops"]:
            row["share_of_peak"] = (
                row["flops"] / row["times"]["uirc"]["seconds"] / run["peak_flops"]
            )
    peers = run["rows"][0]["ratios"]
    run["geometric_means"] = {
        peer: geometric_mean(row["ratios"][peer] for row in run["rows"]) for peer in peers
    }
    parts = [
        notes(run),
        times_table(run),
        *([ratios_table(run)] if peers else []),
        costs_table(run),
    ]
    Path(f"{stem}.json").write_text(json.dumps(run, indent=1) + "\n")
    Path(f"{stem}.md").write_text("\n".join(parts))
    print("", *parts, sep="\n")
    if peers:
        draw(run, Path(f"{stem}.svg"))
    print(f"Written: {stem}.md, .json{' and .svg' if peers else ''}")
