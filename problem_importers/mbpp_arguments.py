"""The types that JSON took from MBPP+'s arguments. Only the tasks that EvalPlus restores get them back."""

from collections.abc import Callable
from typing import Any

Restorer = Callable[[Any], Any]


def _kept(value: Any) -> Any:
    return value


def _of(kind: Restorer, item: Restorer) -> Restorer:
    return lambda values: kind(map(item, values))


def _tuple_if_list(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _nested_tuples(value: Any) -> Any:
    return tuple(map(_nested_tuples, value)) if isinstance(value, list) else value


def _set_or_empty_dict(value: Any) -> Any:
    return set(value) if isinstance(value, list) and value else {}


def _dict_of_tuples(fields: Any) -> Any:
    return {key: tuple(value) for key, value in dict(fields).items()}


# By task number, a restorer for each argument. The last one also takes all further arguments.
RESTORERS: dict[tuple[int, ...], tuple[Restorer, ...]] = {
    (2, 116, 132, 143, 222, 261, 273, 394, 399, 421, 424, 429, 470, 560, 579, 596, 616, 630): (tuple,),
    (726, 740, 744, 809): (tuple,),
    (250, 307, 405, 446, 617, 720, 763, 808): (tuple, _kept),
    (106, 750): (_kept, tuple),
    (63, 64, 70, 94, 120, 237, 272, 299, 400, 409, 417, 438, 473, 614, 780): (_of(list, tuple),),
    (75, 413, 444, 753): (_of(list, tuple), _kept),
    (259, 401, 445): (_of(tuple, tuple),),
    (278,): (_of(tuple, _tuple_if_list),),
    (580, 615, 791): (_nested_tuples,),
    (115,): (_of(list, _set_or_empty_dict),),
    (722,): (_dict_of_tuples, _kept),
    (124,): (float, complex),
    (252,): (complex,),
}


def restored_arguments(task_id: str, arguments: list[Any]) -> list[Any]:
    family, _, number = task_id.lower().rpartition("/")
    is_mbpp = family in ("mbpp", "") and number.isdecimal()
    restorers = next(
        (each for tasks, each in RESTORERS.items() if is_mbpp and int(number) in tasks), (_kept,)
    )
    try:
        return [restorers[min(at, len(restorers) - 1)](value) for at, value in enumerate(arguments)]
    except (TypeError, ValueError, OverflowError):
        raise ValueError("its inputs are not of the types that EvalPlus gives this task") from None
