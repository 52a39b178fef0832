import { initSync, Refusal } from "../../../generated/python";
import { serve } from "../serve";
import { api } from "./api";

serve(api, { initSync, Refusal });
