-- Records one decision on effects that the caller has locked and is about to change: with each of them, and in the
-- audit log unless p_action is null. p_details has the evidence for each key. Returns the name that it was recorded under.
create or replace function signalbox.record_decisions(
    p_by text, p_action text, p_decision text, p_keys text[], p_note text,
    p_evidence text default null, p_source text default null, p_details jsonb default null)
returns text
language plpgsql volatile as $$
declare
    v_by text := case when p_action is null then p_by else signalbox.audit(
        p_by, p_action, case cardinality(p_keys) when 1 then p_keys[1] else cardinality(p_keys) || ' effects' end, p_note,
        jsonb_strip_nulls(jsonb_build_object(
            'as', case when p_decision in ('delivered', 'resend', 'discard') and p_action <> 'discard_effects' then p_decision end,
            'source', p_source, 'effect_keys', p_keys,
            'channels', (select jsonb_agg(name order by name) from signalbox.channels
                         where id in (select channel_id from signalbox.effect_ledger where effect_key = any (p_keys))),
            'evidence', (select jsonb_object_agg(key, p_details -> key) from unnest(p_keys) key where p_details ? key)))) end;
begin
    insert into signalbox.effect_decisions (effect_id, decided_at, decided_by, decision, note, was, was_reason, evidence, source, detail)
    select id, signalbox.now(), v_by, p_decision, nullif(p_note, ''), status, reason, p_evidence, p_source, p_details ->> effect_key
    from signalbox.ledger_rows where effect_key = any (p_keys) order by id + 0;
    return v_by;
end
$$;
