-- Remembers those of these effects that belong to an alert and that a mute has discarded, until that mute ends.
create or replace function signalbox.keep_muted_alerts(p_ids bigint[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    insert into signalbox.muted_alerts
    select f.id, v_now, coalesce((select ends_at from signalbox.covering_mute(f.channel_id, f.event_id, null, null, null)), v_now), f.channel_id
    from signalbox.effect_ledger f
    where f.id = any (p_ids) and f.alert_key is not null and (select cause = 'mute' from signalbox.effect_outcomes where effect_id = f.id);
end
$$;
