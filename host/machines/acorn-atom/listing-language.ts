export default "basic";
