-- Makes effects that the caller has locked delivered, pending again or discarded, and records why.
create or replace function signalbox.decide(
    p_by text, p_action text, p_as text, p_cause text, p_keys text[], p_note text, p_source text default null, p_details jsonb default null)
returns void
language plpgsql volatile as $$
declare
    v_by text;
begin
    if cardinality(p_keys) = 0 then
        return;
    end if;
    v_by := signalbox.record_decisions(p_by, p_action, p_as, p_keys, p_note,
                                       case when p_cause in ('log', 'verify', 'receipt') then p_cause end, p_source, p_details);
    perform signalbox.move_effects(array(
        select row(id, case p_as when 'delivered' then p_as when 'discard' then 'discarded' else 'pending' end, p_cause,
                   nullif(p_note, ''), v_by, null, null)::signalbox.effect_move
        from signalbox.effect_ledger where effect_key = any (p_keys)));
    perform signalbox.wake_workers();
end
$$;
