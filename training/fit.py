"""Fit the rule model on ActPlane's statements (eunomia-bpf/ActPlane, MIT): fit.py DATA_FOLDER."""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from contextlab.context.text import sentences
from contextlab.retention.rules import model

rows = [json.loads(line) for line in (Path(sys.argv[1]) / "statements-train.jsonl").open()]
pairs = [(s, row["type"] == "directive") for row in rows for s in sentences(row["text"].split("```")[0])]
counts = CountVectorizer(analyzer=model.features, min_df=2)
fitted = LogisticRegression(C=1, max_iter=500).fit(
    counts.fit_transform(s for s, _ in pairs), [y for _, y in pairs]
)
weights = dict(zip(counts.get_feature_names_out(), fitted.coef_[0].round(3).tolist(), strict=True))
weights[""] += fitted.intercept_[0] - 0.5
Path(model.__file__).with_name("weights.json").write_text(json.dumps(weights))
