#!/usr/bin/python3
"""Compares `pulsesim train` on the RTL with scikit-learn's defaults, on the same splits.

Needs Debian's r-cran-mlbench, python3-sklearn and python3-pandas. The splits and scikit-learn's
scores are cached in the work directory.
"""

import argparse
import json
import resource
import subprocess
import warnings
from pathlib import Path
from statistics import mean

import pandas as pd

# The defaults of `train` were chosen on TUNING_SETS only.
TUNING_SETS = ["LetterRecognition", "Shuttle", "PimaIndiansDiabetes", "Sonar", "Vehicle", "Glass",
               "Soybean", "digits", "breast_cancer"]
HELD_OUT_SETS = ["Satellite", "DNA", "Vowel", "Ionosphere", "HouseVotes84", "BreastCancer", "Zoo",
                 "iris", "wine"]
LABEL_COLUMNS = {"LetterRecognition": "lettr", "PimaIndiansDiabetes": "diabetes", "Glass": "Type",
                 "Satellite": "classes", "Zoo": "type"}
TEST_FRACTION = 0.25
SMALL_ROW_COUNT = 1000  # a smaller set is split three times


def load_data_set(name: str, directory: Path) -> pd.DataFrame:
    """Returns the data set as text cells, as R or scikit-learn writes it."""
    path = directory / f"{name}.csv"
    if not path.exists() and name[0].isupper():
        program = f'data({name}, package="mlbench"); write.csv({name}, row.names=FALSE)'
        path.write_bytes(subprocess.check_output(["Rscript", "-e", program]))
    elif not path.exists():
        from sklearn import datasets

        frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
        frame.rename(columns={"target": "Class"}).to_csv(path, index=False)
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def score_baselines(training_path: Path, test_path: Path, label: str) -> dict[str, float]:
    """Returns the accuracies after imputation, standardisation and one-hot encoding."""
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    training, test = (pd.read_csv(path).drop(columns="Id", errors="ignore")
                      for path in (training_path, test_path))
    training_labels, test_labels = training.pop(label), test.pop(label)
    scores = {}
    for name, model in [("logistic", LogisticRegression()), ("mlp", MLPClassifier(random_state=0))]:
        preprocessing = make_column_transformer(
            (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
             make_column_selector(dtype_include="number")),
            (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
            sparse_threshold=0)
        with warnings.catch_warnings(action="ignore"):
            pipeline = make_pipeline(preprocessing, model).fit(training, training_labels)
        scores[name] = pipeline.score(test, test_labels)
    return scores


def prepare_splits(name: str, label: str, directory: Path) -> list[Path]:
    """Writes STEM.train.csv, STEM.test.csv and STEM.json for each split, and returns the stems."""
    frame = load_data_set(name, directory)
    stems = [directory / f"{name}_{seed}" for seed in range(3 if len(frame) < SMALL_ROW_COUNT else 1)]
    for seed, stem in enumerate(stems):
        if stem.with_suffix(".json").exists():
            continue
        test = frame.groupby(label).sample(frac=TEST_FRACTION, random_state=seed).sort_index()
        training_path, test_path = stem.with_suffix(".train.csv"), stem.with_suffix(".test.csv")
        frame.drop(test.index).to_csv(training_path, index=False)
        test.to_csv(test_path, index=False)
        scores = score_baselines(training_path, test_path, label)
        stem.with_suffix(".json").write_text(json.dumps(scores))
    return stems


def score_pulsesim(command: list[str], stem: Path, label: str) -> dict[str, float]:
    """Returns the accuracies, the chip count and the CPU seconds of one `train`."""
    def get_cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start_seconds = get_cpu_seconds()
    report = json.loads(subprocess.check_output(
        [*command, "--data", stem.with_suffix(".train.csv"), "--test", stem.with_suffix(".test.csv"),
         "--label", label, "--out", stem.with_suffix(".toml"), "--json"]))
    return {"float": report["float_accuracy"], "rtl": report["rtl_accuracy"],
            "chips": report["chips"], "seconds": get_cpu_seconds() - start_seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/pulsesim")
    parser.add_argument("--directory", type=Path, default=Path("build/accuracy"))
    parser.add_argument("--sets", nargs="+", default=TUNING_SETS + HELD_OUT_SETS)
    arguments, train_options = parser.parse_known_args()
    arguments.directory.mkdir(parents=True, exist_ok=True)
    command = [arguments.program, "train", *train_options]

    print("| data set | logistic | MLP | float | RTL | RTL - better | chips | CPU s |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    differences = {}
    for name in arguments.sets:
        label = LABEL_COLUMNS.get(name, "Class")
        splits = [json.loads(stem.with_suffix(".json").read_text()) | score_pulsesim(command, stem, label)
                  for stem in prepare_splits(name, label, arguments.directory)]
        row = {key: mean(split[key] for split in splits) for key in splits[0]}
        differences[name] = 100 * (row["rtl"] - max(row["logistic"], row["mlp"]))
        scores = " | ".join(f"{100 * row[key]:.1f}" for key in ("logistic", "mlp", "float", "rtl"))
        print(f"| {name} | {scores} | {differences[name]:+.1f} | {row['chips']:.0f} "
              f"| {row['seconds']:.1f} |", flush=True)
    for title, names in [("tuning sets", TUNING_SETS), ("held-out sets", HELD_OUT_SETS)]:
        if values := [differences[name] for name in names if name in differences]:
            print(f"mean difference on {len(values)} {title}: {mean(values):+.2f} points")


if __name__ == "__main__":
    main()
