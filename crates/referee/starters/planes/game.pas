{ A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md. }
program Game;

{$mode objfpc}

type
  TAnswer = (Unknown = -1, Miss, Hit, Head);
  TCell = record X, Y: Integer; end;
  TPlane = record X, Y, Direction: Integer; end;

const
  MaxSize = 26;
  { Each direction's letter, and one step that way. }
  Letters: array[0..3] of Char = 'UDLR';
  StepX: array[0..3] of Integer = (0, 0, -1, 1);
  StepY: array[0..3] of Integer = (1, -1, 0, 0);
  { The cells of a plane, as steps back from its head and steps to the side. }
  Back: array[0..9] of Integer = (0, 1, 1, 1, 1, 1, 2, 3, 3, 3);
  Side: array[0..9] of Integer = (0, -2, -1, 0, 1, 2, 0, -1, 0, 1);

var
  Size, PlaneCount, Shooting, ShotCount: Integer;
  { What our shots found, with a border of one cell all round. }
  Answers: array[0..MaxSize + 1, 0..MaxSize + 1] of TAnswer;
  Planes: array[1..8] of TPlane;

{ One of the plane's cells. Part 0 is its head. }
function CellOf(Plane: TPlane; Part: Integer): TCell;
begin
  Result.X := Plane.X - Back[Part] * StepX[Plane.Direction] + Side[Part] * StepY[Plane.Direction];
  Result.Y := Plane.Y - Back[Part] * StepY[Plane.Direction] + Side[Part] * StepX[Plane.Direction];
end;

function OnBoard(Plane: TPlane): Boolean;
var
  Part: Integer;
begin
  for Part := 0 to 9 do
    with CellOf(Plane, Part) do
      if (X < 1) or (X > Size) or (Y < 1) or (Y > Size) then Exit(False);
  Result := True;
end;

{ Draws planes at random, and fails if two overlap. Starting afresh keeps all layouts equally likely. }
function TryToPlace: Boolean;
var
  Taken: array[1..MaxSize] of set of 1..MaxSize;
  I, Part: Integer;
begin
  for I := 1 to Size do Taken[I] := [];
  for I := 1 to PlaneCount do
  begin
    repeat
      Planes[I].X := 1 + Random(Size);
      Planes[I].Y := 1 + Random(Size);
      Planes[I].Direction := Random(4);
    until OnBoard(Planes[I]);
    for Part := 0 to 9 do
      with CellOf(Planes[I], Part) do
        if Y in Taken[X] then Exit(False) else Include(Taken[X], Y);
  end;
  Result := True;
end;

function BesideHit(X, Y: Integer): Boolean;
var
  Direction: Integer;
begin
  for Direction := 0 to 3 do
    if Answers[X + StepX[Direction], Y + StepY[Direction]] = Hit then Exit(True);
  Result := False;
end;

{ IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
  Try listing the planes that fit every answer, and shooting where most of them have their head. }
function Shoot: TCell;
var
  X, Y: Integer;
  Score, Best: Double;
begin
  Best := -1;
  for X := 1 to Size do
    for Y := 1 to Size do
    begin
      Score := Ord(BesideHit(X, Y)) + Random;
      if (Answers[X, Y] = Unknown) and (Score > Best) then
      begin
        Best := Score;
        Result.X := X;
        Result.Y := Y;
      end;
    end;
end;

procedure ReadGame;
var
  I, X, Y, Answer: Integer;
begin
  Assign(Input, 'game.in');
  Reset(Input);
  Read(Size, PlaneCount, Shooting, ShotCount);
  for X := 0 to Size + 1 do
    for Y := 0 to Size + 1 do Answers[X, Y] := Unknown;
  for I := 1 to ShotCount do
  begin
    Read(X, Y, Answer);
    Answers[X, Y] := TAnswer(Answer);
  end;
  { The opponent's shots come next. This bot does not use them. }
end;

var
  I: Integer;
begin
  ReadGame;
  Randomize;
  Assign(Output, 'game.out');
  Rewrite(Output);
  if Shooting = 1 then
    with Shoot do WriteLn(X, ' ', Y)
  else
  begin
    repeat until TryToPlace;
    for I := 1 to PlaneCount do
      with Planes[I] do WriteLn(X, ' ', Y, ' ', Letters[Direction]);
  end;
  Close(Output);
end.
