-- Every worker comes to the same answer for a trace, so it is there whole or not at all.
create or replace function signalbox.is_sampled(p_trace_id text, p_parent_flags text, p_sampler signalbox.tracing) returns boolean
language sql immutable as $$
    select case when p_sampler.follows_parent and p_parent_flags is not null then strpos('13579bdf', right(p_parent_flags, 1)) > 0
                else (hashtext(p_trace_id) & 2147483647) < p_sampler.ratio * 2147483648 end
$$;
