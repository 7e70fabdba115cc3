-- Hands to the workers the digests whose window has ended, once every event that was emitted in it is dispatched.
create or replace function signalbox.close_windows() returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if (select due_at from signalbox.open_effects where waits_for = 'window' order by due_at limit 1) <= v_now then
        update signalbox.open_effects set waits_for = 'worker', due_at = v_now
        where effect_id = any (array(
            select effect_id from signalbox.open_effects where waits_for = 'window' and due_at <= least(v_now, signalbox.dispatch_horizon())
            order by due_at limit 2000 for no key update skip locked));
    end if;
end
$$;
