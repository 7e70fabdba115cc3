-- Opens an alert for each event of a route with resolved_by. Returns the effects, each with the key of its alert, also if
-- another route is to send it. One that must not overtake a resolution stays out of digests.
create or replace function signalbox.open_alerts(p_wanted signalbox.wanted_effect[]) returns signalbox.wanted_effect[]
language plpgsql volatile as $$
declare
    v_keys jsonb;
begin
    with keyed as materialized (
        select w.effect_key, w.event_id, e.seq, e.emitted_at, t.id as terms_id, signalbox.alert_key(t, whole) as key_hash
        from unnest(p_wanted) w
        join signalbox.alert_terms t on t.is_current and t.route = w.route
        cross join lateral (select seq, emitted_at, e as whole from signalbox.event_log e where id = w.event_id offset 0) e
    ), opened as (
        insert into signalbox.alerts (event_id, key_hash, seq, opened_at, terms_id)
        select distinct event_id, key_hash, seq, emitted_at, terms_id from keyed where key_hash is not null
        on conflict do nothing
    )
    select jsonb_object_agg(effect_key, key_hash) into v_keys from keyed where key_hash is not null;
    return case when v_keys is null then p_wanted else array(
        select case when key is null then w else jsonb_populate_record(w, jsonb_build_object(
                   'alert_key', key, 'line', key, 'noise', case when not w.noise ? 'digest' or not exists (
                       select from signalbox.open_effects o
                       where channel_id = w.channel_id and line = key and settled_at is null
                         and (select is_resolution from signalbox.effect_ledger where id = o.effect_id)) then w.noise end)) end
        from unnest(p_wanted) w, cast(v_keys ->> w.effect_key as uuid) key) end;
end
$$;
