// The views, in the order of the nav. The first is the front page.
// `id` names js/views/ID.js, and css/ID.css if it is `styled`. One that `needsRoom` is offered only with a room open.

export const VIEWS = [
  { id: "start", label: "Start", styled: true },
  { id: "chat", label: "Chat", styled: true },
  { id: "layouts", label: "Layouts", styled: true, needsRoom: true },
  { id: "report", label: "Report", styled: true, needsRoom: true },
  { id: "look", label: "Look", styled: true },
  { id: "signs", label: "Signs", styled: true },
  { id: "opinions", label: "Opinions", styled: true },
  { id: "graph", label: "Graph", styled: true },
  { id: "labels", label: "Labels", styled: true },
  { id: "library", label: "Library", styled: true },
];
