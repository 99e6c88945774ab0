"""Walk a document while it is being parsed, and drop each element once it has been lifted."""

from collections.abc import Callable, Iterator
from io import BufferedIOBase

from lxml import etree

from st4rt_annot.xmlfile import SAFE_PARSING, syntax_error

CHUNK = 1 << 16


class Stream:
    def __init__(self, source: BufferedIOBase, file: str, before_reading: Callable[[], None]) -> None:
        self._source, self._file, self._before_reading = source, file, before_reading
        self._parser = etree.XMLPullParser(events=("start",), **SAFE_PARSING)
        self._finished = False
        self._root: etree._Element | None = None
        self.unfinished: etree._Element | None = None  # the element handed out last, if the parser is still inside it

    def root(self) -> etree._Element:
        while self._root is None:
            self._read()
        return self._begun(self._root)

    def children(self, element: etree._Element) -> Iterator[etree._Element]:
        """The children of an unfinished element. When the next is asked for, the last one has to be complete."""
        child: etree._Element | None = element[0]
        while child is not None:
            following = child.getnext()
            yield self._begun(child) if following is None else child
            if following is None:
                self.complete(child)
                following = child.getnext()
            if following is not None:  # the parser may still be adding to the last child's tail
                child.clear()
                element.remove(child)
            child = following

    def complete(self, element: etree._Element) -> None:
        while not self._is_complete(element):
            self._read()

    def finish(self) -> None:
        while not self._finished:
            self._read()

    def _begun(self, element: etree._Element) -> etree._Element:
        """Read on until the element is complete or has a child, so that its own text is all there."""
        while not self._is_complete(element):
            if len(element):
                self.unfinished = element
                break
            self._read()
        return element

    def _is_complete(self, element: etree._Element) -> bool:
        return self._finished or any(above.getnext() is not None for above in (element, *element.iterancestors()))

    def _read(self) -> None:
        self._before_reading()
        try:
            if chunk := self._source.read(CHUNK):
                self._parser.feed(chunk)
            else:
                self._root, self._finished = self._parser.close(), True
            for _, element in self._parser.read_events():
                if self._root is None:
                    self._root = element
        except etree.XMLSyntaxError as error:
            raise syntax_error(error, self._file) from None
