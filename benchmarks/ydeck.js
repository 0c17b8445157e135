// Checks a folder of .ydk files with the npm package ydeck: node ydeck.js CARDS.json FOLDER
const fs = require("fs");
const path = require("path");
const { Deck, createAllowVector } = require("ydeck");

const [cardsFile, folder] = process.argv.slice(2);
const cards = new Map(JSON.parse(fs.readFileSync(cardsFile, "utf8")));
const allowed = createAllowVector(cards, (card) => card.limitTCG);

const results = [];
for (const source of fs.readdirSync(folder)) {
  const ydk = fs.readFileSync(path.join(folder, source), "utf8");
  const errors = new Deck(cards, { ydk }).validate(allowed);
  results.push({ source, errors });
}
console.log(JSON.stringify(results));
