-- Makes effects that the caller has locked delivered, pending again or discarded, and records why.
create or replace function signalbox.decide(
    p_by text, p_action text, p_as text, p_keys text[], p_note text,
    p_evidence text default null, p_source text default null, p_details jsonb default null)
returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
    v_by  text;
begin
    if cardinality(p_keys) = 0 then
        return;
    end if;
    v_by := signalbox.record_decisions(p_by, p_action, p_as, p_keys, p_note, p_evidence, p_source, p_details);
    if p_as in ('delivered', 'discard') then
        update signalbox.effect_ledger
        set status = case p_as when 'discard' then 'discarded' else p_as end, reason = p_note, settled_by = v_by,
            settled_at = v_now, token = token + 1
        where effect_key = any (p_keys);
    else
        update signalbox.effect_ledger
        set status = 'pending', reason = nullif(p_note, ''), settled_by = v_by, settled_at = null, token = token + 1,
            due_at = v_now, sending_at = null, attempt_base = attempts, unclear_since = null,
            ever_unclear = ever_unclear and status <> 'delivered'
        where effect_key = any (p_keys);
        perform signalbox.start_over(p_keys), signalbox.wake_workers();
    end if;
end
$$;
