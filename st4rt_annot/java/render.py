"""Render a plan as Java sources and the converter's resources."""

from st4rt_annot.java.classes import Classes
from st4rt_annot.java.factory import factory_limits, object_factory, package_annotation
from st4rt_annot.java.library import HEADER, imports_for, library_files, source_file, source_path
from st4rt_annot.java.resources import resource_files
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.rendering import Rendered


def render_java(plan: Plan) -> Rendered:
    settings, package = plan.settings, plan.settings.package
    classes = Classes(plan)
    code = {name: classes.of_type(type_id) for type_id, name in classes.names.items()}
    code |= {name: classes.of_root(root) for root, name in classes.roots.subclasses.items()}
    code["ObjectFactory"] = object_factory(classes)
    files = {source_path(package, name): source_file(text, settings) for name, text in code.items()}
    annotation = package_annotation(classes)
    info = f"{HEADER}{annotation}package {package};\n\n{imports_for(annotation, settings)}"
    files |= {source_path(package, "package-info"): info} | library_files(settings) | resource_files(classes.mirrored)
    return Rendered({**files}, (*classes.mirrored.limits, *factory_limits(classes)))
