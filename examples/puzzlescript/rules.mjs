import { serve } from "../../kits/levelaudit.mjs";
import { rules } from "./game.mjs";

serve(rules);
