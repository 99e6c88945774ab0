import os
from random import Random

from st4rt_annot.project import open_project
from tests.convert.generated import Invented
from tests.convert.messages import made_up
from tests.convert.test_generated import decided
from tests.java.building import assert_round_trips, compiled, with_settings, within_jaxb
from tests.java.stand_in import contract_faults

SEEDS = range(int(os.environ.get("ST4RT_ANNOT_SEEDS", "40")))


def test_messages_of_made_up_schemas_survive_any_mapping(tmp_path):
    plans, messages = [], []
    for seed in SEEDS:
        invented, folder = Invented(Random(seed)), tmp_path / f"seed{seed}"
        if seed % 4:
            decided(folder, invented)
        else:
            made_up(folder, invented.xsd(), None, invented.namespace)
        plans.append(with_settings(open_project(folder / "mapping.yaml").plan, package=f"seed{seed}"))
        messages.append([folder / f"{number}.xml" for number in range(3)])
        for message in messages[-1]:
            message.write_bytes(within_jaxb(invented.message()))
    classes = compiled(plans, tmp_path)
    assert contract_faults(*classes) == {}
    jobs = zip(plans, classes, messages, strict=True)
    assert_round_trips([(plan, own, message) for plan, own, listed in jobs for message in listed])
