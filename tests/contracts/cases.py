"""The command lines that the next release is recorded with.

A case runs in a fresh copy of `inputs/`. In a case of several command lines, the last is observed
and the others prepare for it. Choose inputs that fill every list and optional key: an empty list
pins nothing. A release keeps its own copy of its cases, so a change here loosens no promise.
"""

DAY = "--date 2025-03-01"
JSON = "--report json"
DATED_JSON = f"{DAY} {JSON}"
FEW_GAMES = "--games 50 --turns 6"
FOR_BOLSHACK = "--goal 'cast(bolshack)' --turn 6"
FOR_A_GUARDIAN = """--goal 'field("Celtic Guardian")' --turn 1"""
QUESTIONS = "--questions decks/questions.toml"
SYNC = "db sync --from mirror"
DAMAGED_SYNC = "db sync --from damaged-mirror"
SIDE_PLAN = f'side decks/legal.txt Burn --out Raigeki --in "Ash Blossom & Joyous Spring" {DAY}'
SKILL_PLAN = (
    'side decks/skill.txt Burn --out "Battle Ox" --in "Celtic Guardian" '
    '--out "Gaia the Dragon Champion" --in "Blue-Eyes Ultimate Dragon"'
)
IMPORT_PRICES = "db import other/priced.csv -g ygo"
PRICED_STATS = "stats decks/priced.txt -f other/crafted.toml"
RULE_ON_BOB = "event rule Bob legal --reason Agreed --judge Kim -e cup"

CHECKING = [
    f"check decks/legal.txt {DATED_JSON}",
    f"check decks/illegal.txt -f league {DATED_JSON}",
    f"check decks/misspelt.txt decks/unreadable.json {DATED_JSON}",
    f"check decks/no-header.txt {DATED_JSON}",
    f"check decks/no-header.txt --all-formats {DATED_JSON}",
    f"check decks/illegal.txt --public {DATED_JSON}",
    f"check decks/legal.txt --owned decks/collection.txt {DATED_JSON}",
    # Before the first list, just before the second, and long after it.
    f"check decks/legal.txt --date 2024-01-01 {JSON}",
    f"check decks/legal.txt --date 2025-06-29 {JSON}",
    f"check decks/legal.txt --date 2025-12-01 {JSON}",
    # Only synced data has set numbers, and a list whose first day is uncertain.
    [SYNC, f"check decks/set-number.txt decks/tcg.txt --date 2024-04-16 {JSON}"],
    f"check decks/legal.txt decks/illegal.txt {DAY} --report csv",
    f"check decks/legal.txt decks/illegal.txt decks/misspelt.txt {DAY} --report junit",
    f"check missing.txt {DAY}",
    f"check decks/legal.txt -f other/broken.toml {DAY}",
    "check --no-such-flag",
]

EVENTS = [
    "event",
    f"event init spring -f league --require player {DATED_JSON}",
    f"event init autumn --lists a.xlsx --uploads b.zip --date 2099-01-01 {JSON}",
    f"event init cup -f league {DAY}",
    [RULE_ON_BOB, f"event check -e cup {JSON}"],
    [RULE_ON_BOB, f"event check -e cup --public {JSON}"],
    f"event check -e form {JSON}",
    "event check -e cup --report csv",
    "event check -e cup --report junit",
    "event check -e cup Ann",
    "event check -e cup Di",
    "event check -e cup --changed cup/lists/bob.txt",
    "event check -e missing",
    [
        "event lock -e fair",
        f"add fair/lists/fire.txt Corile {DAY}",
        "formats new fair/house.toml --extends skirmish --copies 5 --main 8-60 --force",
        f"event check -e fair {JSON}",
    ],
    f"event lock -e cup {JSON}",
    f"event lock -e fair {JSON}",
    "event lock -e missing",
    f"{RULE_ON_BOB} {JSON}",
    f"event rule Eve legal --reason Agreed -e cup {JSON}",
    f"event rule Ann illegal --reason Late -e cup {JSON}",
    "event rule Nobody legal --reason Agreed -e cup",
    f"event deckcheck Ann cup/lists/bob.txt -e cup {JSON}",
    f'event alias "Dark Magican" "Dark Magician" -e form {JSON}',
    "event alias Nickname Nothing -e cup",
    # A case has no stdin to answer from. `event alias` fills the same keys.
    f"event resolve -e fair {JSON}",
    f"event enter Bob cup/lists/eve.txt --judge Judge --reason Agreed -e cup {JSON}",
    [RULE_ON_BOB, f"event deckcheck Bob cup/lists/eve.txt --sided -e cup {JSON}"],
    f"event enter Bob cup/lists/bob.txt --judge Judge --reason Agreed -e cup {JSON}",
    f"event report -e cup {JSON}",
    f"event report -e fair --public {JSON}",
    "event report -e missing",
]

FORMATS = [
    f"formats {JSON}",
    "formats no-such-command",
    f"formats list {JSON}",
    "formats list -o decks",
    f"formats show league {DATED_JSON}",
    f"formats show skirmish {DATED_JSON}",
    f"formats show missing {DAY}",
    f"formats diff league open-league {DATED_JSON}",
    f"formats diff league@2025-03-01 league@2025-07-01 {JSON}",
    f"formats diff league skirmish {DAY}",
    f"formats new sunday --extends league --ban Sangan {JSON}",
    "formats new sunday",
    f"formats import other/friday.conf --extends league {JSON}",
    "formats import missing.conf",
    f"formats export league -o league.conf {DATED_JSON}",
    f"formats export missing {DAY}",
    f"formats lint other/doubtful.toml {JSON}",
    f"formats lint other/broken.toml {JSON}",
    "formats lint missing",
    "formats schema",
    "formats schema missing",
]

BUILDING = [
    f"search Sangan -f league {DATED_JSON}",
    f'search "Pot of Greed" -f league {DATED_JSON}',
    f'search "Harpie Lady" -f league --legal {DATED_JSON}',
    f"search Bolshack -f skirmish {DATED_JSON}",
    f"search Sangan -f league --owned decks/legal.txt {DATED_JSON}",
    [IMPORT_PRICES, f'card "Copper Kettle" {DATED_JSON}'],
    f'card "Upstart Goblin" -g ygo {DATED_JSON}',
    f"search no-such-card -g dm {DAY}",
    f"search nofield:1 -g dm {DAY}",
    f'card "Harpie Lady 1" -g ygo {DATED_JSON}',
    f'card "Bolshack Dragon" -g dm {DATED_JSON}',
    f"card no-such-card -g dm {DAY}",
    # `new` takes no date, so its format has no dated lists.
    f"new empty.txt -f skirmish {JSON}",
    f"new fire.txt --starter fire -f skirmish {JSON}",
    "new decks/fire.txt -f skirmish",
    f'add decks/misspelt.txt "2 Sangan" {DATED_JSON}',
    f'add decks/no-header.txt "4 Mini Titan Gett" {DATED_JSON}',
    f"add missing.txt Sangan {DAY}",
    f"remove decks/misspelt.txt Sangan {DATED_JSON}",
    f'remove decks/legal.txt "Pot of Greed" {DAY}',
    f"move decks/misspelt.txt Sangan side {DATED_JSON}",
    f"move decks/legal.txt Sangan nowhere {DAY}",
    f"fmt decks/untidy.txt {JSON}",
    f"fmt decks/untidy.txt --check {JSON}",
    f"fmt decks/unreadable.json {JSON}",
    f"fmt ydke://NdCPAQ==!!! -f league {JSON}",
    f"convert decks/legal.txt -o legal.ydk {JSON}",
    "convert decks/legal.txt --to json",
    "convert missing.txt",
    f"convert decks/legal.txt decks/illegal.txt --to ydk -o converted {JSON}",
    f"convert decks/legal.txt missing.txt --to ydk -o converted {JSON}",
    f"convert fair/lists --to json -o converted {JSON}",
    f"diff decks/legal.txt decks/sided.txt {DATED_JSON}",
    f"diff decks/legal.txt decks/sided.txt --siding {DATED_JSON}",
    f"diff decks/legal.txt decks/illegal.txt --siding {DATED_JSON}",
    f"diff decks/misspelt.txt decks/misspelt.txt --siding {DATED_JSON}",
    f"diff decks/legal.txt missing.txt {DAY}",
    f"compare decks/legal.txt cup/lists {JSON}",
    f"stats decks/illegal.txt {DATED_JSON}",
    f"stats decks/legal.txt {DATED_JSON}",
    f"stats decks/fire.txt {DATED_JSON}",
    f"stats decks/legal.txt --owned decks/illegal.txt {DATED_JSON}",
    f"stats decks/legal.txt {DAY} --report csv",
    [IMPORT_PRICES, f"{PRICED_STATS} {DATED_JSON}"],
    [IMPORT_PRICES, f"{PRICED_STATS} --owned decks/collection.txt {DATED_JSON}"],
    [IMPORT_PRICES, f"{PRICED_STATS} --owned decks/collection.txt {DAY} --report csv"],
    f"stats missing.txt {DAY}",
    f"{SIDE_PLAN} --second --note Slow {DATED_JSON}",
    [SIDE_PLAN, f"side decks/legal.txt {DATED_JSON}"],
    [SIDE_PLAN, f"remove decks/legal.txt Raigeki {DAY}", f"side decks/legal.txt {DATED_JSON}"],
    [SIDE_PLAN, f"side decks/legal.txt Burn --remove {DATED_JSON}"],
    f"{SKILL_PLAN} {DATED_JSON}",
    f'side decks/legal.txt Burn --out "Stardust Dragon" --in "Ash Blossom" {DATED_JSON}',
    f"side decks/legal.txt Burn --out Raigeki {DAY}",
    f"port decks/illegal.txt -o ported.txt {DATED_JSON}",
    f"port decks/misspelt.txt -f open-league --keep sang {DATED_JSON}",
    f"port missing.txt {DAY}",
    # The editor needs a terminal, so a script can only see it refuse.
    f"edit decks/legal.txt {DAY}",
]

SIMULATING = [
    f"hand decks/fire.txt --seed 1 {JSON}",
    f"hand decks/misspelt.txt --seed 1 --second {JSON}",
    [SIDE_PLAN, f"hand decks/legal.txt --seed 1 --plan Burn {JSON}"],
    "hand missing.txt",
    f"odds decks/misspelt.txt {QUESTIONS} --effects --sample 50 {JSON}",
    f"odds decks/legal.txt {JSON}",
    f"odds decks/misspelt.txt starter {JSON}",
    f"odds decks/legal.txt starter --sample 50 {JSON}",
    f"odds decks/legal.txt decks/misspelt.txt opening {QUESTIONS} --effects {JSON}",
    f"odds decks/legal.txt opening {QUESTIONS} {JSON}",
    f"odds decks/legal.txt starter --effects {JSON}",
    f"odds decks/legal.txt starter --min 99% {JSON}",
    "odds decks/legal.txt no-such-tag",
    f"combos decks/combos.txt {JSON}",
    f'combos decks/combos.txt --hand "Reinforcement of the Army" --to "Celtic Guardian" {JSON}',
    f"""combos decks/combos.txt --goal 'field("Celtic Guardian")' {JSON}""",
    f"""combos decks/combos.txt --hand "Celtic Guardian" --goal 'field(monster)' {JSON}""",
    [SKILL_PLAN, f"combos decks/skill.txt --plan Burn {JSON}"],
    f"odds decks/skill.txt {JSON}",
    "combos decks/fire.txt",
    f"tune decks/misspelt.txt handtrap {DATED_JSON}",
    f"tune decks/legal.txt starter --vary starter=1-3 --size 12-13 {DATED_JSON}",
    f"tune decks/legal.txt handtrap --side --write {DATED_JSON}",
    [SIDE_PLAN, f"odds decks/legal.txt handtrap --plan Burn {JSON}"],
    f"tune decks/fire-water.txt {FOR_BOLSHACK} --games 400 --steps 2 {DATED_JSON}",
    f"tune decks/fire-water.txt {FOR_BOLSHACK} --games 400 --write {DATED_JSON}",
    f"tune decks/fire-no-format.txt --goal won --turn 2 --games 50 --write {DATED_JSON}",
    f"tune decks/whole-games.txt {FOR_A_GUARDIAN} --games 300 --top 1 {DATED_JSON}",
    f"tune decks/legal.txt no-such-tag {DAY}",
    f"goldfish decks/fire.txt {FEW_GAMES} {JSON}",
    # Two turns are too few to cast every card, which gives the nulls.
    f"goldfish decks/fire.txt --games 50 --turns 2 --policy race --second {JSON}",
    f"goldfish decks/legal.txt {FEW_GAMES} {JSON}",
    f"goldfish decks/wizards.txt {FEW_GAMES} {JSON}",
    f"goldfish decks/fire.txt decks/fire-water.txt {FEW_GAMES} {JSON}",
    f"goldfish decks/fire.txt --trace --turns 3 {JSON}",
    f"goldfish decks/legal.txt --no-effects {FEW_GAMES} {JSON}",
    f"goldfish decks/legal.txt decks/whole-games.txt --no-effects {FEW_GAMES} {JSON}",
    f"goldfish decks/fire.txt {FOR_BOLSHACK} --hand vorg --games 50 {JSON}",
    f"goldfish decks/fire.txt decks/fire-water.txt --goal 'cast(hulcus)' {FEW_GAMES} {JSON}",
    f"goldfish decks/fire.txt decks/fire-water.txt {FOR_BOLSHACK} --hand vorg --trace {JSON}",
    f"goldfish decks/whole-games.txt {FOR_A_GUARDIAN} --games 50 {JSON}",
    f"goldfish decks/whole-games.txt {FOR_A_GUARDIAN} --trace {JSON}",
    f"goldfish decks/wizards.txt --goal 'field(drake)' {FEW_GAMES} {JSON}",
    [SIDE_PLAN, f"goldfish decks/legal.txt --plan Burn --games 50 --turns 2 {JSON}"],
    f"goldfish decks/fire-no-format.txt --games 50 --turns 2 {JSON}",
    "goldfish decks/fire.txt --goal no-such-tag",
    "goldfish missing.txt",
]

SET_UP = [
    "--version",
    "no-such-command",
    "db",
    f"{SYNC} {JSON}",
    f"{DAMAGED_SYNC} {JSON}",
    "db sync --from missing",
    f"db status {JSON}",
    [DAMAGED_SYNC, f"db status {JSON}"],
    "db status --report missing",
    f"db import other/cards.csv -g dm {JSON}",
    "db import missing.csv -g dm",
    "completion bash",
    "completion missing",
]


def all_cases():
    """Each case as a list of command lines."""
    cases = []
    for case in CHECKING + EVENTS + FORMATS + BUILDING + SIMULATING + SET_UP:
        if isinstance(case, str):
            cases.append([case])
        else:
            cases.append(case)
    return cases
