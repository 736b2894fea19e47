// Every page works without scripts. These add live results, keys, and pan and zoom.
import { watchCopyButtons } from "./copy.js";
import { enhanceDiagrams } from "./diagram.js";
import { watchKeys } from "./keys.js";
import { watchLiveForms } from "./live.js";
import { watchNodeMenus } from "./node-menu.js";
import { watchPicks } from "./picks.js";
import { watchPlace } from "./place.js";
import { watchSuggestions } from "./suggest.js";
import { watchUpdates } from "./updates.js";

watchCopyButtons();
watchKeys();
watchLiveForms();
watchNodeMenus();
watchPicks();
watchPlace();
watchSuggestions();
watchUpdates();
enhanceDiagrams();
document.addEventListener("swapped", () => enhanceDiagrams());
