{ A Randomize that follows from REFEREE_MOVE_SEED. It hides the one of the unit System; see seeding.toml. }
unit referee_seeds;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

procedure Randomize;

implementation

const
  Start = 'REFEREE_MOVE_SEED=';

var
  Drawn: QWord = 0;

{$ifdef windows}
function GetEnvironmentVariableA(Name, Value: PChar; Size: LongWord): LongWord; stdcall; external 'kernel32';

function MoveSeed: string;
var
  Value: array[0..31] of Char;
begin
  SetString(Result, @Value[0], GetEnvironmentVariableA('REFEREE_MOVE_SEED', @Value[0], Length(Value)));
end;
{$else}
{ SysUtils could do this, but it also turns a program's run-time errors into exceptions. }
function MoveSeed: string;
var
  Entry: PPChar;
begin
  Result := '';
  Entry := envp;
  while Entry^ <> nil do
  begin
    if Pos(Start, string(Entry^)) = 1 then Result := string(Entry^ + Length(Start));
    Inc(Entry);
  end;
end;
{$endif}

procedure Randomize; [public, alias: 'referee_randomize'];
var
  Seed: QWord;
  Error: Word;
begin
  Val(MoveSeed, Seed, Error);
  Inc(Drawn);
  if Error = 0 then
    RandSeed := Hi((Seed + Drawn) * QWord($9E3779B97F4A7C15))
  else
    System.Randomize;
end;

end.
