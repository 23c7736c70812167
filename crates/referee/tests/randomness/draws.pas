{ Prints a number below 48 after its own Randomize, and after that of a unit. }
program Draws;
uses Dice;
begin
  Randomize;
  Write(Random(48), ' ');
  Write(Roll);
end.
