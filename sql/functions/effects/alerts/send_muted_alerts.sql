-- Sends the alerts that are still open when their mute ends: of several firings the latest, and none to a channel that has the
-- alert already. Looks at up to p_limit, and returns how many.
create or replace function signalbox.send_muted_alerts(p_until timestamptz, p_limit integer) returns integer
language plpgsql volatile as $$
declare
    v_muted record;
    v_count integer := 0;
begin
    for v_muted in
        select f.*, (select ends_at from signalbox.covering_mute(f.channel_id, f.event_id, null, null, null)) as muted_until
        from (select effect_id from signalbox.muted_alerts where due_at <= p_until order by due_at limit p_limit for update skip locked) due
        cross join lateral (select * from signalbox.effect_ledger where id = due.effect_id offset 0) f
        order by f.id
    loop
        v_count := v_count + 1;
        if v_muted.muted_until is not null then
            update signalbox.muted_alerts set due_at = v_muted.muted_until where effect_id = v_muted.id;
            continue;
        end if;
        delete from signalbox.muted_alerts where effect_id = v_muted.id;
        continue when v_muted.is_erased or signalbox.is_resolved(v_muted.id)
                   or (select removed from signalbox.channels where id = v_muted.channel_id)
                   or exists (select from signalbox.alerts a, signalbox.effects_of_alert(a.event_id, a.key_hash) other
                              where a.key_hash = v_muted.alert_key and a.resolved_by is null and other.channel_id = v_muted.channel_id
                                and (other.may_have_arrived or other.status = 'pending'
                                     or other.id > v_muted.id and (select true from signalbox.muted_alerts where effect_id = other.id)));
        perform signalbox.move_effects(array[row(effect_id, 'pending', 'unmute', 'its alert was still open when the mute ended',
                                                 null, null, null)::signalbox.effect_move])
        from (select effect_id from signalbox.effect_outcomes where effect_id = v_muted.id and cause = 'mute' for no key update skip locked) muted;
    end loop;
    return v_count;
end
$$;
