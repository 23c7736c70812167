unit Dice;
interface
function Roll: Integer;
implementation
function Roll: Integer;
begin
  System.Randomize;
  Roll := Random(48);
end;
end.
