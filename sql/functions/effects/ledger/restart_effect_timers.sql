-- restart_timers for the ledger: what was scheduled after p_ahead is due at p_now.
create or replace function signalbox.restart_effect_timers(p_now timestamptz, p_ahead timestamptz, p_clock_stepped boolean) returns void
language plpgsql volatile as $$
begin
    update signalbox.open_effects set due_at = p_now
    where effect_id = any (array(select effect_id from signalbox.lock_open_effects(array(
        select o.effect_id from signalbox.channels_with_work() c, lateral (
            select effect_id from signalbox.open_effects o
            where channel_id = c and waits_for = 'worker' and due_at > p_ahead
              and coalesce((select max(finished_at) from signalbox.effect_attempts
                            where effect_id = o.effect_id and o.attempts > o.attempt_base), due_at) > p_ahead offset 0) o
        union all
        select effect_id from signalbox.open_effects where waits_for = 'window' and due_at > p_ahead and created_at > p_ahead))));

    -- A lease is never longer than a fresh one.
    if p_clock_stepped then
        update signalbox.open_effects o set lease_until = p_now + p.lease, due_at = least(due_at, p_now)
        from signalbox.channel_policies p
        where p.id = o.channel_id and o.lease_until > p_ahead + p.lease
          and o.effect_id = any (array(select effect_id from signalbox.open_effects where owner is not null for no key update skip locked));
    end if;
end
$$;
