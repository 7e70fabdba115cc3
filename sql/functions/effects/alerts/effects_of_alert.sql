-- What has been sent for one firing of an alert, or was to be, and whether each may have arrived.
create or replace function signalbox.effects_of_alert(p_event_id uuid, p_key_hash uuid)
returns table (id bigint, effect_key text, channel_id integer, status text, may_have_arrived boolean)
language sql stable as $$
    select f.id, f.effect_key, f.channel_id, s.status,
           s.status in ('delivered', 'ambiguous') or s.has_arrived or s.ever_unclear or s.reopens_as is not distinct from 'ambiguous'
    from signalbox.effect_ledger f
    cross join lateral (select * from signalbox.effect_states where effect_id = f.id limit 1) s
    where f.event_id = p_event_id and f.alert_key = p_key_hash and not f.is_resolution
    offset 0
$$;
