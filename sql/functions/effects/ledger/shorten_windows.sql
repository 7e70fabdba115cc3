-- After an apply: a digest that is gathering ends no later than its route's window says now, or at once if that has none.
create or replace function signalbox.shorten_windows() returns void
language sql volatile as $$
    update signalbox.open_effects o
    set due_at = w.ends_at, expires_at = o.expires_at - greatest(o.due_at - greatest(w.ends_at, signalbox.now()), '0')
    from (select o.effect_id,
                 coalesce(d.opened_at + (select min((noise #>> '{digest,window}')::interval) from signalbox.event_subscriptions
                                         where kind <> 'wait' and route = f.route), signalbox.now()) as ends_at
          from signalbox.open_effects o
          join signalbox.digests d using (effect_id)
          join signalbox.effect_ledger f on f.id = o.effect_id
          where o.waits_for = 'window') w
    where o.effect_id = w.effect_id and o.waits_for = 'window' and w.ends_at < o.due_at
$$;
