-- For effects that an operator has just made pending again: each waits for its turn, and has its whole time until it expires.
create or replace function signalbox.start_over(p_keys text[]) returns void
language sql volatile as $$
    update signalbox.effect_ledger f
    set order_key = case when p.order_by is not null then f.order_key end, expires_at = signalbox.now() + p.expires,
        due_at = case when p.order_by is not null and f.order_key is not null then 'infinity' else f.due_at end
    from signalbox.channel_policies p
    where f.effect_key = any (p_keys) and f.status || '' = 'pending' and p.id = f.channel_id
      and num_nonnulls(f.order_key, f.expires_at, p.expires) > 0
$$;
