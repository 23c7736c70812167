unit Dice;
interface
function Roll: Integer;
implementation
{ A comment may stand here. }
uses Math;
function Roll: Integer;
begin
  System.Randomize;
  Roll := Random(48);
end;
end.
