// Prints two numbers below 48.
console.log(Math.floor(Math.random() * 48), Math.floor(Math.random() * 48));
