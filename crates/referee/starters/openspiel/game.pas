{ A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md. }
program Game;

{$mode objfpc}

type
  TActions = array of Int64;

{ IMPROVE HERE: this takes any legal action. The rest of Input is what this seat knows. }
function Choose(Seat: Integer; const Legal, History: TActions): Int64;
begin
  Result := Legal[Random(Length(Legal))];
end;

{ Reads one line, which may be empty. }
function ReadActions: TActions;
begin
  Result := nil;
  while not SeekEoln do
  begin
    SetLength(Result, Length(Result) + 1);
    Read(Result[High(Result)]);
  end;
  ReadLn;
end;

var
  Seat: Integer;
  Legal, History: TActions;
begin
  Assign(Input, 'game.in');
  Reset(Input);
  ReadLn(Seat);
  Legal := ReadActions;
  History := ReadActions;
  Randomize;

  Assign(Output, 'game.out');
  Rewrite(Output);
  WriteLn(Choose(Seat, Legal, History));
  Close(Output);
end.
