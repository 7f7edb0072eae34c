// What is worth asking of a room.

const PURPOSES = [
  [/bed|nursery/, "good for sleep"],
  [/office|study/, "good for work"],
  [/kitchen/, "good for cooking"],
  [/dining/, "good for dining"],
  [/living|lounge/, "sociable"],
];

const purposes = (file) => PURPOSES.filter(([type]) => type.test(file.type ?? "")).map(([, quality]) => quality);

export const IMPROVE = "How can I improve this room?";

export const WITHOUT_A_ROOM = ["What goes with navy?", "How wide should a walkway be?", "What is Japandi style?"];

export const judging = (quality) => `Is the room ${quality}?`;

export const qualities = (file) => ["well arranged", ...purposes(file), "spacious", "harmonious", "cosy", "well lit"].slice(0, 6);

export function suggested(file) {
  if (!file) return ["My bedroom is 3 by 4 m, with a double bed and a red rug", ...WITHOUT_A_ROOM];
  if (file.photos && !file.outline) {
    return ["What style is it?", "Do the colours go together?", "Does it feel cosy?", IMPROVE, "What is in the room?"];
  }
  return [
    judging("well arranged"),
    IMPROVE,
    "How should I arrange it?",
    "Do the colours go together?",
    "Does it feel cosy?",
    "What colour should I paint the walls?",
    ...purposes(file).map(judging),
  ];
}
