{ A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md. }
program Game;

{$mode objfpc}

type
  THand = set of 1..9;

{ Whether the number makes 15 with two numbers of the hand. }
function Wins(Hand: THand; Number: Integer): Boolean;
var
  A, B: Integer;
begin
  for A in Hand do
    for B in Hand do
      if (A < B) and (A + B + Number = 15) then Exit(True);
  Result := False;
end;

{ IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's. }
function Choose(Mine, Theirs: THand): Integer;
var
  Available: THand;
  Number: Integer;
begin
  Available := [1..9] - Mine - Theirs;
  for Number in Available do
    if Wins(Mine, Number) then Exit(Number);
  repeat
    Result := 1 + Random(9);
  until Result in Available;
end;

{ Reads one line, which may be empty. }
function ReadHand: THand;
var
  Number: Integer;
begin
  Result := [];
  while not SeekEoln do
  begin
    Read(Number);
    Include(Result, Number);
  end;
  ReadLn;
end;

var
  Mine, Theirs: THand;
begin
  Assign(Input, 'game.in');
  Reset(Input);
  Mine := ReadHand;
  Theirs := ReadHand;
  Randomize;

  Assign(Output, 'game.out');
  Rewrite(Output);
  WriteLn(Choose(Mine, Theirs));
  Close(Output);
end.
