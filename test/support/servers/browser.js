// Stands in for a person at a browser, who agrees to everything.
await fetch(process.argv[2]);
