"""Describes each command's options and arguments as a script sees them."""

import shlex

import click

from deckcli.cli import cli

ROOT_NAME = "deckcli"


def contexts_under(command, name, parent=None):
    context = click.Context(command, info_name=name, parent=parent, **command.context_settings)
    yield context
    if isinstance(command, click.Group):
        for child_name in command.list_commands(context):
            child = command.get_command(context, child_name)
            yield from contexts_under(child, child_name, context)


def command_name(context):
    if context.parent is None:
        return ROOT_NAME
    return f"{command_name(context.parent)} {context.info_name}"


def describe_all():
    contexts = contexts_under(cli, ROOT_NAME)
    return {command_name(context): describe_command(context) for context in contexts}


def command_run_by(line, command_names):
    name = ROOT_NAME
    for word in shlex.split(line):
        if f"{name} {word}" not in command_names:
            break
        name = f"{name} {word}"
    return name


def describe_command(context):
    """Options go by their spellings, and arguments by their places."""
    described = {}
    argument_count = 0
    for parameter in context.command.get_params(context):
        if isinstance(parameter, click.Option):
            spellings = " ".join(sorted(parameter.opts))
            described[spellings] = describe_option(parameter, context)
        else:
            argument_count += 1
            described[f"argument-{argument_count}"] = describe_parameter(parameter, context)
    return described


def describe_option(option, context):
    described = describe_parameter(option, context)
    if option.is_flag or option.count:
        described["takes"] = 0
    elif option.to_info_dict()["flag_value"] is not None:
        described["value_optional"] = True
    if option.secondary_opts:
        described["opposites"] = sorted(option.secondary_opts)
    if option.multiple or option.count:
        described["repeats"] = True
    return described


def describe_parameter(parameter, context):
    """What does not apply is left out, to keep the files small."""
    described = {"takes": parameter.nargs}
    if parameter.nargs == -1:
        described["takes"] = "many"
    if parameter.required:
        described["required"] = True
    default = parameter.to_info_dict()["default"]
    if default is not None:
        described["default"] = default
    if isinstance(parameter.envvar, str):
        described["envvars"] = [parameter.envvar]
    elif parameter.envvar:
        described["envvars"] = sorted(parameter.envvar)
    choices = choices_of(parameter, context)
    if choices:
        described["choices"] = choices
    for bound in ("min", "max"):
        limit = getattr(parameter.type, bound, None)
        if limit is not None:
            described[bound] = limit
    return described


def choices_of(parameter, context):
    """Completion is the one public way to ask both click's choices and the kinds of `--report`."""
    completions = parameter.type.shell_complete(context, parameter, "")
    return sorted(item.value for item in completions if item.type == "plain")


def breaks(recorded, current):
    found = []
    unmatched = dict(current)
    for spellings, before in recorded.items():
        current_spellings = find_spellings(spellings, current)
        if current_spellings is None:
            found.append(f"{spellings} is gone, or has lost a spelling")
            continue
        unmatched.pop(current_spellings, None)
        for change in parameter_breaks(before, current[current_spellings]):
            found.append(f"{spellings}: {change}")
    for spellings, added in unmatched.items():
        if added.get("required"):
            found.append(f"{spellings} is new and required")
    return found


def find_spellings(spellings, parameters):
    for candidate in parameters:
        if set(spellings.split()) <= set(candidate.split()):
            return candidate
    return None


def parameter_breaks(before, after):
    found = []
    for trait in sorted(before.keys() | after.keys()):
        old = before.get(trait)
        new = after.get(trait)
        if not is_compatible(trait, old, new):
            found.append(f"`{trait}` was {old} and is now {new}")
    return found


def is_compatible(trait, old, new):
    """Whether every command line that worked still works, and means the same."""
    if old == new:
        return True
    if trait == "required":
        return not new
    if trait in ("repeats", "value_optional"):
        return bool(new)
    if trait in ("opposites", "envvars"):
        return set(old or []) <= set(new or [])
    if trait == "takes":
        return old == 1 and new == "many"
    if old is None or new is None:
        # Of the other traits, only a limit may be lifted, and none may be imposed.
        return trait in ("min", "max") and new is None
    if trait == "choices":
        return set(old) <= set(new)
    if trait == "min":
        return new < old
    if trait == "max":
        return new > old
    return False
