-- Ends the open alerts that these resolutions are for, and withdraws what is unsent of them. A resolution goes to each channel
-- that may have got its alert or may get it yet, through any mute. Needs the matcher lock.
create or replace function signalbox.resolve_alerts(p_resolutions signalbox.resolution[]) returns void
language plpgsql volatile as $$
declare
    v_first  jsonb := (select jsonb_object_agg(key_hash, event_id order by seq desc) from unnest(p_resolutions));
    v_alerts signalbox.alerts[];
    v_ids    bigint[];
    v_keys   text[];
begin
    with resolved as (
        update signalbox.alerts a set resolved_by = (v_first ->> a.key_hash::text)::uuid
        where ctid = any (array(
            select open.place from (select distinct on (key_hash) * from unnest(p_resolutions) order by key_hash, seq) r,
                 lateral (select ctid as place from signalbox.alerts
                          where key_hash = r.key_hash and terms_id = r.terms_id and resolved_by is null and seq + 0 < r.seq offset 0) open))
        returning a
    )
    select array_agg(a) into v_alerts from resolved;
    select array_agg(f.id), array_agg(f.effect_key) into v_ids, v_keys from unnest(v_alerts) a, signalbox.effects_of_alert(a.event_id, a.key_hash) f;
    if v_ids is null then
        return;
    end if;

    perform signalbox.withdraw_alerts(v_ids);
    delete from signalbox.muted_alerts
    where effect_id = any (array(select effect_id from signalbox.muted_alerts where effect_id = any (v_ids) for update skip locked));
    delete from signalbox.fallbacks
    where ctid = any (array(select ctid from signalbox.fallbacks where effect_id = any (v_ids) and fired_as is null for update skip locked));
    -- Or the channel would take the alert for over while it is firing again.
    delete from signalbox.throttle_periods where sent_key = any (v_keys);

    perform signalbox.queue_effects(array(
        select jsonb_populate_record(null::signalbox.wanted_effect, jsonb_build_object(
            'channel_id', channel_id, 'effect_key', signalbox.effect_key_for(resolved_by, channel_id), 'event_id', resolved_by,
            'route', route, 'template', message, 'alert_key', key_hash, 'line', key_hash, 'is_resolution', true))
        from (select distinct on (a.resolved_by, f.channel_id) a.resolved_by, a.key_hash, f.channel_id, t.route, t.message
              from unnest(v_alerts) a
              cross join signalbox.effects_of_alert(a.event_id, a.key_hash) f
              cross join lateral (select * from signalbox.alert_terms where id = a.terms_id offset 0) t
              where (f.may_have_arrived or f.status = 'pending') and not (select removed from signalbox.channels where id = f.channel_id)
              order by a.resolved_by, f.channel_id, t.route collate "C") told
        order by (select seq from signalbox.event_log where id = resolved_by), channel_id), p_is_persons_word => true);
end
$$;
