-- Each is a question, its right answer, and three wrong ones.

---@type string[][]
return {
  { "Which planet has the shortest year?", "Mercury", "Venus", "Mars", "Neptune" },
  { "How many hearts does an octopus have?", "Three", "One", "Two", "Eight" },
  { "Which river flows through Budapest?", "The Danube", "The Rhine", "The Volga", "The Elbe" },
  { "What do opposite faces of a die add up to?", "Seven", "Six", "Eight", "Nine" },
  { "Which metal is liquid at room temperature?", "Mercury", "Tin", "Lead", "Zinc" },
  { "What is the capital of Australia?", "Canberra", "Sydney", "Melbourne", "Perth" },
  { "Which chess piece never changes square colour?", "Bishop", "Knight", "Rook", "Queen" },
  { "How many keys does a standard piano have?", "88", "64", "76", "96" },
  { "Which gas makes up most of the air?", "Nitrogen", "Oxygen", "Argon", "Carbon dioxide" },
  { "Saffron comes from which flower?", "Crocus", "Tulip", "Marigold", "Orchid" },
  { "Which of these numbers is prime?", "97", "51", "87", "91" },
  { "In which country is Hạ Long Bay?", "Vietnam", "Thailand", "Cambodia", "Malaysia" },
  { "Where is the smallest bone in your body?", "The ear", "The toe", "The nose", "The wrist" },
  { "Who wrote Frankenstein?", "Mary Shelley", "Bram Stoker", "Jane Austen", "H. G. Wells" },
  { "How many minutes are there in a day?", "1,440", "1,240", "1,640", "2,400" },
  { "Which of these animals lays eggs?", "Platypus", "Otter", "Bat", "Dolphin" },
  { "What is tofu made from?", "Soya beans", "Rice", "Chickpeas", "Coconut" },
  { "Which ocean is the deepest?", "Pacific", "Atlantic", "Indian", "Arctic" },
  { "What number is the Roman numeral L?", "50", "5", "100", "500" },
  { "Which language is Brazil's official one?", "Portuguese", "Spanish", "French", "Italian" },
  { "How many sides does a honeycomb's cell have?", "Six", "Four", "Five", "Eight" },
  { "Bronze is mostly which metal?", "Copper", "Iron", "Tin", "Silver" },
  { "On which continent is the Atacama Desert?", "South America", "Africa", "Asia", "Australia" },
  { "Sunlight reaches us in about how long?", "8 minutes", "8 seconds", "8 hours", "8 days" },
}
