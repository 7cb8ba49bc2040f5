"""Names that an import would have supplied. Any other unknown name is the code's own mistake."""

import re
import sys

_C = """printf scanf puts gets fgets getchar putchar stdin stdout stderr FILE EOF NULL malloc calloc realloc
    free qsort abs labs llabs atoi exit strlen strcmp strcpy strncpy strcat strchr strstr strtok memset
    memcpy memmove sqrt pow ceil floor fabs log log2 log10 round isdigit isalpha islower isupper tolower
    toupper bool true false size_t assert M_PI INFINITY DBL_MAX int64_t uint64_t int32_t uint32_t INT_MAX
    INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"""
_JVM = """List ArrayList LinkedList Map HashMap TreeMap LinkedHashMap Set HashSet TreeSet Queue Deque Stack
    ArrayDeque PriorityQueue Arrays Collections Comparator Iterator Optional Random BitSet Scanner Locale
    StringTokenizer BufferedReader BufferedWriter InputStreamReader PrintWriter IOException BigInteger
    BigDecimal Collectors IntStream Stream Pattern Matcher"""
_NODE = "fs readline util assert os path _"
_PYTHON = """List Dict Set Tuple Optional Any Union Callable Iterable Iterator Sequence Counter OrderedDict
    defaultdict deque namedtuple heappush heappop heapify nlargest nsmallest bisect_left bisect_right insort
    permutations combinations accumulate groupby chain reduce lru_cache cmp_to_key sqrt ceil floor gcd lcm
    inf log log2 factorial comb isqrt Fraction Decimal deepcopy stdin stdout np numpy pd SortedList"""
_NAMES = {
    "python": _PYTHON,
    "c": _C,
    "cpp": f"""{_C} std cin cout endl string vector map set multiset unordered_map unordered_set queue deque
        stack priority_queue pair tuple tie array bitset function sort reverse unique accumulate iota gcd lcm
        __gcd min max min_element max_element lower_bound upper_bound next_permutation binary_search count
        count_if find fill transform all_of any_of numeric_limits setprecision setw setfill stringstream
        istringstream ostringstream""",
    "java": _JVM,
    "kotlin": f"{_JVM} abs min max sqrt pow ceil floor",
    "scala": f"{_JVM} mutable ArrayBuffer ListBuffer StdIn readLine readInt break breakable boundary",
    "go": """fmt os io bufio bytes strings strconv sort slices maps math big bits rand heap list unicode utf8
        errors regexp time reflect cmp""",
    "rust": """io cmp fmt mem HashMap HashSet BTreeMap BTreeSet VecDeque BinaryHeap Reverse Ordering Rc
        RefCell BufRead BufReader BufWriter Read Write FromStr stdin stdout min max""",
    "csharp": """Console Math Array Convert List Dictionary HashSet SortedSet SortedDictionary Queue Stack
        PriorityQueue LinkedList IList IEnumerable Enumerable Tuple StringBuilder BigInteger Regex
        StreamReader CultureInfo""",
    "haskell": """sort sortBy sortOn nub group groupBy foldl' intercalate transpose tails inits isPrefixOf
        isInfixOf permutations subsequences partition maximumBy minimumBy comparing on ord chr isDigit toUpper
        toLower digitToInt fromJust fromMaybe mapMaybe catMaybes replicateM replicateM_ forM forM_ when unless
        printf xor popCount""",
    "ruby": "Set Prime Matrix BigDecimal Date JSON StringIO to_set prime? prime_division",
    "javascript": _NODE,
    "typescript": _NODE,
}
LIBRARY_NAMES = {language: frozenset(names.split()) for language, names in _NAMES.items()}
# Modules whose names are more often a variable's.
USUAL_VARIABLES = ("array", "code", "keyword", "numbers", "queue", "select", "stat", "test", "token", "types")


def is_library_name(name: str, language: str) -> bool:
    is_module = language == "python" and name in sys.stdlib_module_names and name not in USUAL_VARIABLES
    return is_module or name in LIBRARY_NAMES.get(language, ())


def missing_python_import(source: str) -> str | None:
    """A library's name that the code uses, and neither imports nor binds."""
    for name in dict.fromkeys(re.findall(r"(?<![\w.])(\w+)[.(\[]", source)):
        if not is_library_name(name, "python"):
            continue
        if not re.search(rf"\b(?:import|def|class|as|for)\b[\w ,.]{{0,200}}\b{name}\b|\b{name} ?=", source):
            return name
    return None
