-- Ends pending effects that the caller has locked and that are not to be sent any more. One that may have arrived is
-- ambiguous, and any other discarded.
create or replace function signalbox.give_up_effects(p_ids bigint[], p_cause text, p_reason text, p_reason_if_unclear text)
returns void
language sql volatile as $$
    select signalbox.move_effects(array(
        select row(effect_id, case when unclear_since is null then 'discarded' else 'ambiguous' end, p_cause,
                   case when unclear_since is null then p_reason else 'an attempt may have arrived, and ' || p_reason_if_unclear end,
                   null, null, null)::signalbox.effect_move
        from signalbox.open_effects where effect_id = any (p_ids)))
$$;
