"""A review in progress. Each step is checked against the plan and saved; the rest is then ranked again."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.artifacts import render_artifacts
from st4rt_annot.errors import InputError
from st4rt_annot.mapping.changes import find_changes
from st4rt_annot.mapping.editing import save_decisions, with_prefixes
from st4rt_annot.mapping.file import read_content
from st4rt_annot.mapping.merge import merge
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Route
from st4rt_annot.matching.matcher import open_matcher
from st4rt_annot.matching.model import Candidate
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.output import digest
from st4rt_annot.project import Project, open_project, require_files
from st4rt_annot.rendering import Limit
from st4rt_annot.review import outline
from st4rt_annot.review.actions import Action, amend, built_by_hand, confirm
from st4rt_annot.review.glossary import Glossary
from st4rt_annot.review.overview import MAPPED, Overview, overview
from st4rt_annot.review.page import Page, render_page
from st4rt_annot.review.preview import Preview, Previewer, SampleTriples
from st4rt_annot.review.search import Finder
from st4rt_annot.review.view import View, build_view, offers
from st4rt_annot.schema.samples import observe

_RECENT = 5  # choices that the ranking follows


class Update(Struct, frozen=True):
    revision: str
    view: View  # of the rows that changed
    keys: list[str] = []  # what the reviewer decided, or took back
    settled: int = 0  # rows that a new ranking took from unresolved to accepted


class _Step(Struct, frozen=True):
    """What undoing one step puts back."""

    decisions: dict[str, Decision]
    recent: tuple[str, ...]


class Review:
    """`page`, `act`, `undo` and `rerank` are for one thread at a time. If one raises, nothing has changed."""

    def __init__(self, path: Path) -> None:
        self._content = read_content(path)  # first, so that a change from now on cannot go unnoticed
        self.project = open_project(path)
        schema, mapping, settings = self.project.schema, self.project.mapping, self.project.mapping.settings
        if not settings.ontologies:
            raise InputError("names no ontology", cure="Run annotate with --ontology first.", file=path)
        inputs = (*settings.ontologies, *settings.samples, *settings.glossaries, settings.vectors, settings.knowledge)
        require_files(path, *inputs)
        self._observed = observe(schema, settings.samples)
        self.rows = outline.tree(self.project.plan, self._observed, with_values=True)
        self._numbers = {row.key: number for number, row in enumerate(self.rows)}
        self._ontology = read_ontology(settings.ontologies)
        self._glossary = Glossary(self._ontology, mapping)
        self.finder = Finder(self._glossary)
        self._previewer = Previewer(settings.samples, self._observed.occurrences, self._glossary)
        self._matcher = open_matcher(schema, self._ontology, settings, self._observed)
        self.suggestions = self._matcher.suggest(mapping.decisions)
        self.queue = outline.queue(self.rows, self.project.plan, self._observed, self.suggestions)
        self._changes = find_changes(schema, self.project.keys, mapping.decisions)
        self._limits: Sequence[Limit] = ()
        self._recent: tuple[str, ...] = ()
        self._history: list[_Step] = []
        # All that the page was ever shown, since a keystroke can refer to a candidate that has just been outranked.
        self._shown: dict[str, dict[Route, Candidate]] = {key: {} for key in self._numbers}

    @property
    def revision(self) -> str:
        return digest(self._content)

    @property
    def is_stale(self) -> bool:
        """Whether something else has changed the mapping file."""
        return self.project.mapping.path.read_bytes() != self._content

    def page(self) -> str:
        view = self._view(self._numbers)
        return render_page(self.project.mapping.settings, Page(self.rows, self.queue, view, self.revision))

    def act(self, actions: Sequence[Action]) -> Update:
        """Save actions as one step."""
        changes = {action.key: self._decision_after(action) for action in actions}
        step = _Step({key: self._decision(key) for key in changes}, self._recent)
        self._save(changes)
        self._history.append(step)
        chosen = [action.key for action in actions if action.verb == "accept"]
        earlier = [key for key in self._recent if key not in chosen and self._decision(key).status == "confirmed"]
        self._recent = (*earlier, *chosen)[-_RECENT:]
        return Update(self.revision, self._view(changes), list(changes))

    def undo(self) -> Update:
        step = self._history[-1] if self._history else _Step({}, self._recent)
        self._save(step.decisions)
        self._history, self._recent = self._history[:-1], step.recent
        return Update(self.revision, self._view(step.decisions), list(step.decisions))

    def rerank(self) -> Update:
        """Rank all again in the light of the decisions so far, and save what is accepted now, as `annotate` would."""
        before, ranked_before = self.project.mapping.decisions, self.suggestions
        # The last choices order the candidates but accept nothing, or the file would depend on the order of work.
        unfocused = self._matcher.suggest(before)
        suggestions = self._matcher.suggest(before, self._recent) if self._recent else unfocused
        after = merge(self.project.schema, self._numbers, before, unfocused)
        changes = {key: after[key] for key in self._numbers if after[key] != self._decision(key)}
        settled = sum(self._decision(key).status == "unresolved" and after[key].status in MAPPED for key in changes)
        self._save(changes)
        self.suggestions = suggestions
        moved = (key for key in self._numbers if key in changes or suggestions.get(key) != ranked_before.get(key))
        return Update(self.revision, self._view(list(moved)), settled=settled)

    def preview(self, key: str, action: Action | None) -> Preview:
        """What a key gives as it is decided now, or as it would be after an action."""
        self._decision(key)
        project = self._project_with({action.key: self._decision_after(action)}) if action else self.project
        return self._previewer.of_key(project.plan, key)

    def sample(self, number: int) -> SampleTriples:
        return self._previewer.of_sample(self.project.plan, number)

    def check_outputs(self) -> Overview:
        """The overview with what the outputs cannot carry. Finding that takes too long to do with each step."""
        self._limits = render_artifacts(self.project).limits
        return self._overview()

    def _decision(self, key: str) -> Decision:
        if key not in self._numbers:
            raise InputError(f"the mapping does not cover {key}", cure="Reload the page.")
        return self.project.mapping.decisions.get(key, UNRESOLVED)

    def _decision_after(self, action: Action) -> Decision:
        earlier = self._decision(action.key)
        if action.verb != "accept":
            return amend(action, earlier)
        shown = self._shown[action.key] | offers(earlier, self.suggestions.get(action.key))
        known = [earlier] if earlier.status in MAPPED else []
        known += [candidate.decision for candidate in shown.values()]
        chosen = next((decision for decision in known if action.names(decision)), None)
        is_type = action.key in self.project.schema.types
        return confirm(chosen or built_by_hand(action, is_type, self._ontology), earlier)

    def _project_with(self, changes: dict[str, Decision]) -> Project:
        mapping = replace(self.project.mapping, decisions=self.project.mapping.decisions | changes)
        return Project(with_prefixes(mapping, self._ontology.prefixes), self.project.schema)

    def _save(self, changes: dict[str, Decision]) -> None:
        if changes:
            project = self._project_with(changes)
            _ = project.plan  # refuses a decision that cannot apply
            self._content = save_decisions(project.mapping.path, changes, self._content, self._ontology.prefixes)
            self.project = project

    def _view(self, keys: Collection[str]) -> View:
        for key in keys:
            self._shown[key] = self._shown[key] | offers(self._decision(key), self.suggestions.get(key))
        rows = ((self._numbers[key], key) for key in keys)
        decisions = self.project.mapping.decisions
        return build_view(rows, decisions, self.suggestions, self._glossary, self._overview(), java={})

    def _overview(self) -> Overview:
        return overview(self.project, self._observed, self._limits, self._changes)
