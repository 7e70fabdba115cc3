-- All that may hold data of the events that p_roots name: their descendants, the engine's own events about those or with
-- their words, and receipts for them.
create or replace function signalbox.copies_of(p_roots signalbox.erasure[]) returns signalbox.descendant[]
language plpgsql stable as $$
declare
    v_ids   uuid[] := array(select event_id from unnest(p_roots));
    v_line  signalbox.descendant[] := signalbox.descendants_of(signalbox.as_roots(v_ids), true);
    v_since timestamptz := (select min(emitted_at) from signalbox.event_log where id = any (v_ids));
begin
    return v_line || signalbox.descendants_of(array(
        select row(root, id, null, null, is_own)::signalbox.descendant from (
            select d.root, e.id, d.is_own
            from unnest(v_line) d
            join signalbox.event_log e on coalesce(e.payload ->> 'effect_key', e.payload ->> 'execution_id')
                = coalesce((select effect_key from signalbox.effect_ledger where id = d.effect_id), d.execution_id::text)
            where e.name in ('signalbox.effect.failed', 'signalbox.effect.ambiguous', 'signalbox.execution.failed')
              and e.emitted_at >= v_since
            union
            select r.event_id, e.id, false from unnest(p_roots) r, signalbox.event_log e
            where e.name = 'signalbox.channel.paused' and e.emitted_at >= v_since
              and signalbox.erased_json(e.payload, signalbox.erasure_of(r.words)) <> e.payload
            union
            select d.root, receipt.id, false from unnest(v_line) d, lateral (
                select source::uuid from signalbox.effect_decisions where effect_id = d.effect_id and evidence = 'receipt'
                union all
                select event_id from signalbox.early_receipts where effect_id = d.effect_id) receipt(id)) told), true);
end
$$;
