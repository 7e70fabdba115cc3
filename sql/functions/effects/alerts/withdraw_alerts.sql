-- Discards those of these effects that are unsent and have become needless: an alert that has been resolved, and a resolution
-- whose alert has not arrived after all. It leaves what someone has in hand, and what a person has redelivered.
-- Returns whether there were any.
create or replace function signalbox.withdraw_alerts(p_ids bigint[]) returns boolean
language plpgsql volatile as $$
declare
    v_effect record;
    v_moves  signalbox.effect_move[] := '{}';
begin
    for v_effect in
        select o.effect_id, f.is_resolution from signalbox.lock_open_effects(p_ids) o
        cross join lateral (select * from signalbox.effect_ledger where id = o.effect_id offset 0) f
        where o.status in ('pending', 'failed') and o.cause is distinct from 'redeliver' and not o.has_arrived
          and case when not f.is_resolution then signalbox.is_resolved(f.id) else not exists (
                  select from signalbox.alerts a, signalbox.effects_of_alert(a.event_id, a.key_hash) alert
                  where a.resolved_by = f.event_id and alert.channel_id = f.channel_id and (alert.may_have_arrived or alert.status = 'pending'))
                  and exists (select from signalbox.alerts where resolved_by = f.event_id) end
        order by o.effect_id desc
    loop
        -- A digest is in hand as a whole.
        perform from signalbox.lock_open_effects(array[coalesce((select digest_id from signalbox.digest_members where effect_id = v_effect.effect_id),
                                                                v_effect.effect_id)]) where owner is null and unclear_since is null;
        continue when not found;
        perform signalbox.leave_digest(v_effect.effect_id);
        v_moves := array_append(v_moves, row(
            v_effect.effect_id, 'discarded', 'resolution',
            case when v_effect.is_resolution then 'it was withdrawn: its alert never reached this channel'
                 else 'it was withdrawn: the alert was resolved before it could be sent' end, null, null, null)::signalbox.effect_move);
    end loop;
    perform signalbox.move_effects(v_moves);
    return v_moves <> '{}';
end
$$;
