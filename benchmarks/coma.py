"""Rank terms with Valentine's COMA, by names alone. As a program, it matches all types and members of one case:

python benchmarks/coma.py ../shared/cases/st4rt-fsm
"""

import sys
from collections import defaultdict
from pathlib import Path

import pandas as pd
from valentine import valentine_match
from valentine.algorithms import Coma

from st4rt_annot.matching.cases import read_case
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.reader import read_schema


def rank(names, terms):
    """For each name, the local names of the terms, best first. Each side is a table whose columns are its names."""
    columns = (sorted(set(names)), sorted({term.name for term in terms.values()}))
    tables = [pd.DataFrame({name: ["x"] for name in side}) for side in columns]
    matches = valentine_match(tables, Coma(use_instances=False, delta=1.0))  # this delta keeps every pair
    scored = defaultdict(list)
    for pair, score in matches.items():
        scored[pair.source_column].append((-score, pair.target_column))
    return {name: [term for _, term in sorted(scored[name])] for name in names}


if __name__ == "__main__":
    case = read_case(Path(sys.argv[1]))
    schema, ontology = read_schema(case.schemas, ()), read_ontology(case.ontologies)
    classes = rank([each.name for each in schema.types.values()], ontology.classes)
    properties = rank([member.label.lstrip("@") for member in schema.members.values()], ontology.properties)
    print(f"{len(classes)} names of types and {len(properties)} names of members matched")
