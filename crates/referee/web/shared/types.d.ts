// Written from the Rust types by `REFEREE_UPDATE=1 cargo test --lib`. Do not edit it.

export type AbsentStudent = { id: string, name: string, };

/**
 * A wooden board, which is the same in both themes.
 */
export type BoardLook = "checkered" | "lines";

/**
 * Both are 0 for a contestant who is not in the bracket.
 */
export type BracketPlace = {
/**
 * From 1, which is the highest.
 */
seed: number,
/**
 * The winner reaches the round after the final.
 */
round_reached: number, };

export type ChangeReason = RejudgeReason | RescoringReason;

export type DuelSummary = {
/**
 * Without those that only repeat earlier ones.
 */
pairs: number, elo: number | null, elo_error: number | null, test: TestPlot | null,
/**
 * Whether its games start from openings, and not only from deals.
 */
has_openings: boolean,
/**
 * From the worst. Each has a score below a half.
 */
worst: Array<WeakStart>, };

export type EarnedGrade = { grade: number,
/**
 * An entry that does not build, or is disqualified, has none.
 */
grade_parts: Array<GradePart>, };

/**
 * What a bot did in the run that caused a forfeit.
 */
export type Evidence = {
/**
 * The start of what it wrote as its move.
 */
output: string, cpu_ms: number, asleep_ms: number, wall_ms: number, memory_kib: number, exit: string,
/**
 * The end of its standard error.
 */
stderr: string, };

/**
 * What a move may have besides its text and its cost.
 */
export type Exchange = { label?: string, request?: string, debug?: string, display?: Picture, stderr?: string, };

export type FiredShot = { x: number, y: number,
/**
 * 0 for a miss, 1 for a hit, 2 for a head.
 */
answer: number, };

/**
 * Who moves first in each game.
 */
export type First = "computer" | "me" | "alternate";

export type ForfeitKind = "time" | "memory" | "crash" | "no-output" | "bad-output" | "illegal-move" | "broke-judge" | "build";

export type GradePart = {
/**
 * Rounded to two decimals. The grade is summed before that.
 */
points: number, } & ({ "part": "place", score: number,
/**
 * The points for a score of 100.
 */
of: number, } | { "part": "against", bot: string, scale: GradeScale, games: number, wins: number, draws: number, } | { "part": "score", games: number, mean: number, scale: GradeScale, } | { "part": "adjust", reason: string, });

/**
 * A value earns nothing up to `none`, all the `points` from `full`, and in proportion between.
 */
export type GradeScale = { points: number, none: number, full: number, };

export type Grid = { grid: Array<Row>, board?: BoardLook, legend: { [key in string]: Piece }, marks: Array<[number, number]>,
/**
 * The labels of the columns and of the rows.
 */
columns: Row, rows: Row, };

export type HeadChance = { x: number, y: number, chance: number, };

export type Hint = {
/**
 * In pick-15, where each free number leads under best play.
 */
values: { [key in number]: Outcome },
/**
 * In planes.
 */
chances: Array<HeadChance>, };

export type IoMode = "files" | "stdio";

export type Level = "easy" | "medium" | "hard" | "expert" | "master";

export type ListedChoice = { text: string, label: string | null, cells: Array<[number, number]>,
/**
 * The cell that is picked before one of those.
 */
from: [number, number] | null, };

export type MatchForfeit = {
/**
 * Its number.
 */
game: number, by: string, kind: ForfeitKind, detail: string, stderr: string, };

export type MatchState = { id: string, opponent: string, best_of: number,
/**
 * Of the games that are over.
 */
results: Array<Outcome>,
/**
 * Of the match.
 */
outcome: Outcome | null,
/**
 * In a game that cannot be drawn.
 */
wins_needed: number | null, recorded_in: string | null, recording_failure: string | null, earlier_forfeits: Array<MatchForfeit>,
/**
 * This and the rest are of the game in view.
 */
number: number, seat: number,
/**
 * The person's.
 */
moves: number,
/**
 * Whether a bot is to move.
 */
thinking: boolean, result: Outcome | null, place: number | null,
/**
 * Whether it was stopped for its length.
 */
endless: boolean, forfeits: Array<MatchForfeit>, table: PlayTable, };

export type Menu = {
/**
 * The last one made.
 */
choice: MenuChoice,
/**
 * The bots, unless a level chooses one.
 */
against: string | null,
/**
 * Empty if the game is fixed.
 */
games: Array<MenuGame>,
/**
 * Of the game, if that is fixed.
 */
title: string | null, players: number, };

export type MenuChoice = {
/**
 * The name of a variant. It is not read if the game is fixed.
 */
game: string, level: Level, first: First, seat: number | null, };

export type MenuGame = { name: string,
/**
 * The variant that is offered first.
 */
usual: string, variants: Array<MenuVariant>, levels: Array<MenuLevel>, };

export type MenuLevel = { level: Level, bot: string,
/**
 * The variant that it is played on, unless any will do.
 */
variant: string | null, };

export type MenuVariant = { name: string, numbers: [number, number], };

/**
 * What the rules say of the moves of one replay. A report may hold a million of these, so they are short.
 */
export type MoveNotes = [Array<number>, Array<Pick15Mistake>] | string;

/**
 * A [`Pairing`] as `standings.json` has it.
 */
export type NamedPairing = { names: [string | null, string | null], bye: boolean, matches: number, wins: [number, number], draws: number, points: [number, number], complete: boolean, winner?: string, };

/**
 * What only the organizer sees.
 */
export type OrganizerNotes = { sandbox: Array<string>,
/**
 * Each language, with its version.
 */
toolchains: Array<[string, string]>, changes: Array<ShownChange>, warnings: Array<string>, advice_on_luck: string | null, absent: Array<AbsentStudent>, };

/**
 * How a game or a match went for one player.
 */
export type Outcome = "win" | "draw" | "loss";

/**
 * The seat, the move, its time in ms, its memory in KiB, and more if there is more.
 */
export type PackedMove = [number, string, number, number] | [number, string, number, number, Exchange];

/**
 * The id, the moves, the forfeits, what was shown before the first move, the scores, and the rules' notes.
 */
export type PackedReplay = [string, Array<PackedMove>, Array<ShownForfeit>, Picture | null, Array<string>, MoveNotes | null];

export type ParameterPlot = { name: string, start: number, range: [number, number], best: number, is_unread: boolean,
/**
 * Each has the games so far, the centre of the search, and the values one spread below and above it.
 */
points: Array<[number, number, number, number]>, };

/**
 * The number of moves before it, whether it loses against best play, and the numbers that were better.
 */
export type Pick15Mistake = [number, boolean, Array<number>];

export type Pick15Table = {
/**
 * In the order of the moves.
 */
taken: Array<number>,
/**
 * The numbers that the rules allow now.
 */
free: Array<number>,
/**
 * The three numbers that have won, or none.
 */
triple: Array<number>,
/**
 * The magic square, row by row.
 */
square: Array<number>, };

/**
 * `web/shared/picture.js` draws it.
 */
export type Picture = { "scene": Scene } | { "refused": string } | string;

/**
 * How the cells with one text are drawn.
 */
export type Piece = { shape?: Shape, seat?: number, text?: string, color?: PieceColor, };

/**
 * In place of its seat's colour.
 */
export type PieceColor = "black" | "white";

export type PlaceAtTime = { time: string, rank: number,
/**
 * How many were ranked.
 */
of: number,
/**
 * Whether the submission had changed.
 */
is_new: boolean, };

/**
 * `x` and `y` are its head's.
 */
export type PlacedPlane = { x: number, y: number, heading: string, };

export type PlaneBoard = { size: number, planes: number,
/**
 * For each heading, the x and y of a plane's cells when its head is at 0, 0.
 */
shapes: { [key in string]: Array<[number, number]> }, };

export type PlanesTable = { board: PlaneBoard,
/**
 * Whether the computer's plane is known to point up.
 */
points_up: boolean, my_planes: Array<PlacedPlane>,
/**
 * Empty until the game is over.
 */
their_planes: Array<PlacedPlane>, my_shots: Array<FiredShot>, their_shots: Array<FiredShot>,
/**
 * The x and y of each cell that the rules allow a shot at.
 */
targets: Array<[number, number]>,
/**
 * What plane-hunter fires at their planes. Empty until the game is over.
 */
hunter_shots: Array<FiredShot>, };

export type PlayState = { menu: Menu, match: MatchState | null,
/**
 * Names the match, its game and the person's move.
 */
at: string, };

/**
 * A person's game as it stands. `game` says which script draws it.
 */
export type PlayTable = { "game": "scenes" } & SceneTable | { "game": "pick15" } & Pick15Table | { "game": "planes" } & PlanesTable;

export type PrivateDetails = { id: string | null,
/**
 * Why they are disqualified.
 */
reason: string | null, grade: EarnedGrade | null,
/**
 * Their name in public.
 */
alias: string | null, language: string | null, source: string, version: string, build_log: string, notes: Array<string>, limits: ShownLimits, usage: UsageTotals,
/**
 * The means of the judge's numbers about its games.
 */
stats: { [key in string]: number }, };

export type Rating = {
/**
 * `None` for one who has met nobody.
 */
elo: number | null,
/**
 * Half the width of the 95% interval.
 */
elo_error: number | null,
/**
 * The best and the worst rank in 19 of 20 reruns. `None` where the games are too few to tell.
 */
rank_range: [number, number] | null, };

export type RejudgeReason = "requested" | "changed" | "added" | "withdrawn" | "judge";

/**
 * Which script draws the replays of a report, and what that script needs for all of them.
 * It fills in the game's form of `game.in`, since the input of every move would make a report several times as large.
 */
export type ReplayDrawing = { "game": "scenes" } | { "game": "pick15", square: Array<number>, input_form: string, } | { "game": "planes", board: PlaneBoard, input_form: string, shot_form: string, };

/**
 * How the page finds a replay.
 */
export type ReplayIndex = {
/**
 * The number of games before each batch.
 */
starts: Array<number>,
/**
 * Each batch's file, unless they are in the page. Its name holds its hash, so a page never loads another
 * report's batch.
 */
files: Array<string>, };

/**
 * The summary, with what is known only once all games are written.
 */
export type Report = {
/**
 * What the index's codes stand for, from 1.
 */
forfeit_kinds: Array<ForfeitKind>, replays: ReplayIndex,
/**
 * What `report-version.js` says while this page is the latest.
 */
version: string | null, name: string,
/**
 * Its title.
 */
game: string, drawing: ReplayDrawing,
/**
 * In a match of `referee play`, the person's name.
 */
person: string | null,
/**
 * In each game.
 */
players: number,
/**
 * Whether only some of the possible tables play.
 */
sampled: boolean, complete: boolean, games: number, moves: number, schedule: ScheduleName,
/**
 * In a knockout, the pairs of matches of a tie.
 */
rounds: number,
/**
 * Of a Swiss tournament so far, or of a bracket.
 */
drawn_rounds: number,
/**
 * By round. A contestant's own page has none.
 */
pairings: Array<Array<NamedPairing>> | null,
/**
 * The most that a level tie gets.
 */
extra_pairs: number, tiebreaks: Array<Tiebreak>, rated: boolean,
/**
 * Under `[grading]`.
 */
full_marks: number | null, best_of: number, io: IoMode,
/**
 * The names of a move's input and output.
 */
files: [string, string], scoring: Scoring, limits: ShownLimits,
/**
 * The contestants who are not house bots.
 */
ranked: number,
/**
 * In the order of the standings.
 */
contestants: Array<ShownContestant>,
/**
 * On a contestant's own page, their name.
 */
owner: string | null, organizers: OrganizerNotes | null,
/**
 * In the organizer's report of a duel.
 */
duel: DuelSummary | null, };

export type RescoringReason = "scoring" | "tiebreaks" | "grading" | "bracket" | "roster" | "disqualified" | "reinstated" | "now-house" | "no-longer-house" | "rules";

/**
 * A string with a character for each cell, or a list with a value for each.
 */
export type Row = string | string[];

export type Scene = { caption?: string, } & (Grid | { svg: string, });

/**
 * Until the game is over, this holds only what the rules gave the person's seat.
 */
export type SceneTable = {
/**
 * By seat.
 */
names: Array<string>, picture: Picture | null, request: string | null, choices: Array<ListedChoice>,
/**
 * In a reply.
 */
lines: number,
/**
 * These two are by seat, and empty until the game is over.
 */
scores: Array<string>, forfeits: Array<ForfeitKind | null>, };

/**
 * A schedule that an organizer can ask for.
 */
export type ScheduleName = "round-robin" | "gauntlet" | "swiss" | "knockout";

export type Scoring = { win: number, draw: number, loss: number, by?: ScoringBasis, };

/**
 * What a contestant's points are.
 */
export type ScoringBasis = "result" | "score";

export type Shape = "disc" | "ring" | "square" | "cross" | "triangle" | "diamond" | "star" | "hexagon" | "fill";

export type ShownChange = { name: string, time: string, reason: ChangeReason, };

/**
 * On a contestant's own page, the others have only `name` and `house`.
 */
export type ShownContestant = { name: string,
/**
 * A house bot has no rank and no score.
 */
house: boolean, disqualified: boolean, rank: number, points: number, score: number, wins: number, draws: number, losses: number,
/**
 * Games, by kind.
 */
forfeits: Record<string, number>, bye: boolean,
/**
 * In a knockout.
 */
bracket: BracketPlace | null, tiebreaks: Record<string, number>, rating: Rating | null,
/**
 * Oldest first.
 */
history: Array<PlaceAtTime>,
/**
 * Only for the organizer and the contestant.
 */
details: PrivateDetails | null, };

export type ShownForfeit = { by: string, kind: ForfeitKind, detail: string,
/**
 * The number of moves before it.
 */
after_moves: number, request?: string,
/**
 * The reply that the judge refused.
 */
response?: string, judge_stderr?: string, evidence?: Evidence, };

export type ShownLimits = { time_ms: number, first_turn_ms: number, bank_ms: number, memory_kib: number,
/**
 * Such as "10+0.1". It takes the place of `time_ms`.
 */
clock: string | null, nodes: number | null, depth: number | null, };

export type TestPlot = {
/**
 * The Elo of H0 and of H1, and the LLR at which each is accepted.
 */
elos: [number, number], bounds: [number, number],
/**
 * Each is a number of pairs, and the LLR after those.
 */
points: Array<[number, number]>, };

/**
 * A contestant's match score is 1 for each match won and a half for each drawn. Unlike points it is never
 * negative, so beating a weak opponent cannot count for less than losing to one.
 */
export type Tiebreak = "head-to-head" | "sonneborn-berger" | "buchholz" | "wins";

/**
 * Of the found values against the start.
 */
export type TuningDuel = {
/**
 * Beside the page.
 */
folder: string, pairs: number, elo: number | null, error: number | null, };

export type TuningPage = { title: string, games: number, planned_games: number, parameters: Array<ParameterPlot>,
/**
 * Once it has been played.
 */
duel: TuningDuel | null, };

/**
 * What one contestant's moves took, forfeited ones included.
 */
export type UsageTotals = { moves: number, total_ms: number,
/**
 * Among its first moves of a game, which may have a limit of their own.
 */
first_peak_ms: number,
/**
 * Among the others.
 */
later_peak_ms: number, peak_kib: number, };

/**
 * An opening or a deal, with the new bot's worst game from it.
 */
export type WeakStart = {
/**
 * The number of its first pair, from 1.
 */
pair: number, opening: string | null, pairs: number, score: number,
/**
 * The names by seat, and then the game's place, as the page's address has them.
 */
address: Array<string>, command: string, };
